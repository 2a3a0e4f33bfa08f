import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@touchstone/host';
import { claudeFolder } from './claude-destination.js';

/** `claude` takes its marker for fresh for 24 hours. */
const RENEW_AFTER_MS = 23 * 3_600_000;
const A_THOUSAND_YEARS = 365_000;

/** Settings under which a clean-up that runs all the same finds no log old enough. `claude` rejects 0. */
export const KEEP_EVERYTHING = {
  cleanupPeriodDays: A_THOUSAND_YEARS,
  desktopSessionCleanupPeriodDays: A_THOUSAND_YEARS,
};

/**
 * Five seconds after it starts, `claude` sweeps the user's folders, or ten minutes later if its marker of the last
 * sweep is fresh. Settings alone are not enough: managed ones outrank ours, and pasted images and drafts go whatever
 * the period. So the marker is renewed, as the child would have renewed it after sweeping.
 */
export function holdOffCleanup(env: Environment): void {
  const folder = claudeFolder(env);
  if (!folder) return;
  const marker = join(folder, '.last-cleanup');
  try {
    const age = Date.now() - (statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (age > RENEW_AFTER_MS) writeFileSync(marker, new Date().toISOString());
  } catch {
    // The folder is missing or read-only, and the settings still apply.
  }
}
