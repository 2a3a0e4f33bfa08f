import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The browser that `TOUCHSTONE_CHROMIUM` names, or else the first on PATH. */
const chromiumPath: string | undefined =
  process.env.TOUCHSTONE_CHROMIUM ||
  NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

/** Whether to skip browser tests. Under CI a missing browser is a failure. */
export const skipBrowser: boolean = !chromiumPath && !process.env.CI;

/** Starts headless Chromium. Playwright's own flags keep it from the network. */
export function launchBrowser(): Promise<Browser> {
  if (!chromiumPath) throw new Error('Chromium was not found. Install it, or name it in TOUCHSTONE_CHROMIUM.');
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
}
