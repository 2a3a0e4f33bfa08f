import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText, type Environment } from '@touchstone/host';
import { z } from 'zod';

const CLOUDS = {
  CLAUDE_CODE_USE_BEDROCK: 'Amazon Bedrock',
  CLAUDE_CODE_USE_VERTEX: 'Google Vertex AI',
  CLAUDE_CODE_USE_FOUNDRY: 'Microsoft Foundry',
};

const settingsSchema = z.object({ env: z.record(z.string(), z.coerce.string()) });

/** Where `claude` keeps the user's settings and logs. */
export function claudeFolder(env: Environment): string | undefined {
  const home = process.platform === 'win32' ? env.USERPROFILE || env.HOME : env.HOME || env.USERPROFILE;
  return env.CLAUDE_CONFIG_DIR || (home && join(home, '.claude'));
}

/** The variables that `claude` will run with: those in its user settings win over the process's own. */
export function claudeVariables(env: Environment): Environment {
  const folder = claudeFolder(env);
  if (!folder) return env;
  try {
    const settings = JSON.parse(decodeText(readFileSync(join(folder, 'settings.json'))).trim());
    return { ...env, ...settingsSchema.parse(settings).env };
  } catch {
    // Absent or unreadable settings set no variables for `claude` either.
    return env;
  }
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
