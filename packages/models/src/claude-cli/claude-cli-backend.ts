import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@touchstone/host';
import { type BackendSettings, claudeEffortOf, timeoutMsOf } from '../config/judge-config.js';
import { ifSet, OptionalParameters } from '../http/optional-parameters.js';
import type { Model, ModelRequest } from '../model.js';
import { ModelError } from '../model-error.js';
import { systemWithSchema } from '../reply/json-schema.js';
import { parseResult, replyOf, usageOf } from './read-result.js';
import { CLAUDE_TIMEOUT_S, inScratchFolder, runClaude } from './run-claude.js';
import { claudeDestination, claudeVariables, holdOffCleanup, KEEP_EVERYTHING } from './user-settings.js';

const ISOLATION = {
  TOUCHSTONE_DISABLE: '1',
  CLAUDE_CODE_SAFE_MODE: '1',
  // Without this, `@path` in a log sends that file, even with no tools.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_MAX_RETRIES: '0',
  MAX_THINKING_TOKENS: '0',
  // No packet is sent twice, and a cache write costs a quarter more.
  DISABLE_PROMPT_CACHING: '1',
};
const FIXED_ARGS = [
  '-p',
  '--output-format',
  'json',
  '--tools',
  '',
  '--strict-mcp-config',
  '--disable-slash-commands',
  '--no-session-persistence',
];
const KEY_VARIABLES = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'];
/** Linux takes 128 KiB in one argument. */
const MAX_ARGUMENT_BYTES = 100_000;

/**
 * The user's own `claude`, cut off from their tools, hooks and instructions. The schema goes in the system prompt,
 * because `--json-schema` adds a tool and up to four further requests that nothing could meter beforehand.
 */
export function claudeCliBackend(settings: BackendSettings, onAnswerer: (model: string) => void): Model['generate'] {
  const { config, env } = settings;
  const optional = new OptionalParameters();
  const effort = claudeEffortOf(config);
  const modelArgs = ['--model', settings.name, ...(effort ? ['--effort', effort] : [])];
  const who = claudeDestination(env);
  const variables = claudeVariables(env);
  const keys = KEY_VARIABLES.flatMap((variable) => [env[variable] || [], variables[variable] || []].flat());

  return async (request) => {
    const { fields, degrade } = optional.select({
      temperature: ifSet(/temperature/i, 'temperature', config.temperature),
      thinking: ifSet(/thinking/i, 'thinking', config.suppress_thinking ? { type: 'disabled' } : undefined),
    });
    const overrides = overridesFor(request, settings, fields);
    holdOffCleanup(env);
    const finished = await inScratchFolder(env, (cwd) =>
      runClaude(settings, {
        args: [...FIXED_ARGS, ...modelArgs, ...systemArgs(request, cwd), ...settingsArgs(overrides)],
        env: childEnvironment(env, cwd, overrides),
        cwd,
        // A leading `/` would be run as a command, and empty input is refused.
        input: /^[\p{L}<]/u.test(request.user) ? request.user : `Input:\n${request.user}`,
        signal: request.signal,
      }),
    );

    const result = parseResult(finished, keys);
    const dropped = result.api_error_status === 400 && degrade(result.result);
    if (dropped) throw new ModelError('parameter', `The model does not take ${dropped}.`);
    const [answerer, ...others] = Object.keys(result.modelUsage);
    if (answerer && others.length === 0) onAnswerer(answerer);
    const tokens = usageOf(result);
    const usage = tokens && { ...tokens, costUsd: config.price ? undefined : result.total_cost_usd };
    return replyOf(result, usage, who, keys);
  };
}

/** The version that `claude` reports. No request is made, and no file is touched. */
export async function claudeVersion(settings: BackendSettings): Promise<string> {
  const { stdout, exitCode } = await inScratchFolder(settings.env, (cwd) =>
    runClaude(settings, { args: ['--version'], env: childEnvironment(settings.env, cwd, ISOLATION), cwd }),
  );
  const version = /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  if (exitCode === 0 && version) return version;
  throw new ModelError('setup', 'claude --version gave no version; reinstall Claude Code or check claude_path.');
}

function overridesFor(
  request: ModelRequest,
  { config }: BackendSettings,
  extraBody: Record<string, unknown>,
): Environment {
  return {
    ...ISOLATION,
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(request.maxOutputTokens),
    // Later than our own timeout, so that it only ends a child whose parent was killed.
    API_TIMEOUT_MS: String(timeoutMsOf(config, CLAUDE_TIMEOUT_S) + 10_000),
    ...(Object.keys(extraBody).length > 0 && { CLAUDE_CODE_EXTRA_BODY: JSON.stringify(extraBody) }),
  };
}

/** Drops what ties a child to the Claude Code session, and the editor, whose hook started this process. */
function childEnvironment(env: Environment, cwd: string, overrides: Environment): Environment {
  const { CLAUDECODE, CLAUDE_CODE_SSE_PORT, CLAUDE_PROJECT_DIR, OLDPWD, ...rest } = env;
  return { ...rest, PWD: cwd, ...overrides };
}

/** A file is used where an argument cannot carry the text: a `.cmd` shim ends one at its first line break. */
function systemArgs(request: ModelRequest, folder: string): string[] {
  const system = systemWithSchema(request);
  const fits = process.platform !== 'win32' && Buffer.byteLength(system) < MAX_ARGUMENT_BYTES && !system.includes('\0');
  if (fits) return ['--system-prompt', system];
  const path = join(folder, 'system-prompt.txt');
  writeFileSync(path, system, { mode: 0o600 });
  return ['--system-prompt-file', path];
}

/** The variables are repeated here, because the user's settings would otherwise win over the environment. */
function settingsArgs(env: Environment): string[] {
  return [
    '--settings',
    JSON.stringify({ disableAllHooks: true, language: '', verbose: false, ...KEEP_EVERYTHING, env }),
  ];
}
