import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText, type Environment, orUndefined } from '@touchstone/host';
import { z } from 'zod';

const CLOUDS = {
  CLAUDE_CODE_USE_BEDROCK: 'Amazon Bedrock',
  CLAUDE_CODE_USE_VERTEX: 'Google Vertex AI',
  CLAUDE_CODE_USE_FOUNDRY: 'Microsoft Foundry',
};

const settingsSchema = z.object({ env: z.record(z.string(), z.coerce.string()) });

/** Where `claude` keeps the user's settings and logs. */
function claudeFolder(env: Environment): string | undefined {
  const home = process.platform === 'win32' ? env.USERPROFILE || env.HOME : env.HOME || env.USERPROFILE;
  return env.CLAUDE_CONFIG_DIR || (home && join(home, '.claude'));
}

/** The variables that `claude` will run with: those in its user settings win over the process's own. */
export function claudeVariables(env: Environment): Environment {
  const folder = claudeFolder(env);
  if (!folder) return env;
  // Absent or unreadable settings set no variables for `claude` either.
  const settings = orUndefined(() => JSON.parse(decodeText(readFileSync(join(folder, 'settings.json'))).trim()));
  return { ...env, ...settingsSchema.safeParse(settings).data?.env };
}

/** Where `claude` will send text. */
export function claudeDestination(env: Environment): string {
  const variables = claudeVariables(env);
  const cloud = Object.entries(CLOUDS).find(([variable]) => /^(?:1|true|yes|on)$/i.test(variables[variable] ?? ''));
  return `${cloud?.[1] ?? gateway(variables.ANTHROPIC_BASE_URL) ?? 'Anthropic'} (through the claude CLI)`;
}

/** Only the origin is shown, since the rest of a URL can hold a key. */
function gateway(url: string | undefined): string | undefined {
  if (!url) return undefined;
  return /^https?:/i.test(url) && URL.canParse(url) ? new URL(url).origin : 'the address in ANTHROPIC_BASE_URL';
}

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
