import { isAbsolute } from 'node:path';
import { absolutePath, type Environment } from '@touchstone/host';
import { redact } from '@touchstone/redact';

const OWN_FOLDERS = [
  'TOUCHSTONE_HOME',
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'GEMINI_CLI_HOME',
  'COPILOT_HOME',
  'PI_CODING_AGENT_DIR',
  'PI_CODING_AGENT_SESSION_DIR',
];
/** These say which store, config and logs are meant. They are always as they were at installation, set or not. */
const PLACES = [
  ...OWN_FOLDERS,
  ...['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'XDG_DATA_HOME', 'XDG_CONFIG_HOME', 'XDG_STATE_HOME'],
  'OPENCODE_DB',
];
/** A session's own value wins for these, since its `TOUCHSTONE_API_KEY` is meant for its own address. */
const SETTINGS = ['BACKEND', 'MODEL', 'BASE_URL', 'CONTEXT_TOKENS', 'BATCH_TOKENS', 'CONCURRENCY', 'DAILY_TOKENS'].map(
  (name) => `TOUCHSTONE_${name}`,
);

/** The variables of the installing shell that a background pass needs. None holds a key. */
export function recordEnvironment(env: Environment): Record<string, string> {
  const recorded: Record<string, string> = {};
  for (const name of [...PLACES, ...SETTINGS, 'PATH']) {
    const value = env[name]?.trim();
    // A key may hide in a URL's query.
    if (!value || (SETTINGS.includes(name) && (value.includes('?') || redact(value) !== value))) continue;
    recorded[name] = OWN_FOLDERS.includes(name) && !isAbsolute(value) ? absolutePath(value, env) : value;
  }
  return recorded;
}

/** The environment of a background pass: the session's, corrected by what was recorded. */
export function restoreEnvironment(
  recorded: Environment,
  session: Environment,
  platform: string = process.platform,
): Environment {
  const windows = platform === 'win32';
  // Windows ignores the case of a name, and writes `Path`; a copy of the environment does not.
  const env = Object.fromEntries(
    Object.entries(session).map(([name, value]) => [windows && /^path$/i.test(name) ? 'PATH' : name, value]),
  );
  for (const name of PLACES) env[name] = recorded[name];
  for (const name of SETTINGS) env[name] = session[name] || recorded[name];
  env.PATH = [env.PATH, recorded.PATH].filter(Boolean).join(windows ? ';' : ':');
  return env;
}
