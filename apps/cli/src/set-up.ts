import { homedir } from 'node:os';
import { basename } from 'node:path';
import { type LoadSettingsOptions, loadSettings, type Settings } from '@touchstone/config';
import { createRedactor, type Redactor } from '@touchstone/redact';

export interface SetUp {
  readonly settings: Settings;
  readonly redactor: Redactor;
}

/** Reads the settings, and makes the redactor that they describe. */
export function setUp(options: LoadSettingsOptions = {}): SetUp {
  const settings = loadSettings(options);
  return {
    settings,
    redactor: createRedactor({ ...settings.redact, userNames: [basename(homedir())].filter(Boolean) }),
  };
}
