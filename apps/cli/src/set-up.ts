import { type LoadSettingsOptions, loadSettings, type Settings } from '@touchstone/config';
import { createRedactor, type Redactor, type RedactorOptions } from '@touchstone/redact';

export interface SetUp {
  readonly settings: Settings;
  readonly redactor: Redactor;
}

/** What the user's redactor is made from. */
export function redactionOf(settings: Settings): RedactorOptions {
  return settings.redact;
}

/** Reads the settings, and makes the redactor that they describe. */
export function setUp(options: LoadSettingsOptions = {}): SetUp {
  const settings = loadSettings(options);
  return {
    settings,
    redactor: createRedactor(redactionOf(settings)),
  };
}
