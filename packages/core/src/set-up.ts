import { type LoadSettingsOptions, loadSettings, type Settings } from '@touchstone/config';
import { createRedactor, type Redactor } from '@touchstone/redact';

export interface SetUp {
  readonly settings: Settings;
  readonly redactor: Redactor;
}

/** For a method that may have something to say while it goes on. */
export interface Warns {
  readonly onWarning?: (message: string) => void;
}

/** Reads the settings, and makes the redactor that they describe. */
export function setUp(options: LoadSettingsOptions = {}): SetUp {
  const settings = loadSettings(options);
  return { settings, redactor: createRedactor(settings.redact) };
}

/** A file that the build puts in dist/, beside every module that it makes. */
export function shipped(name: string): URL {
  return new URL(`../dist/${name}`, import.meta.url);
}
