import { z } from 'zod';
import { tokenCount, usageSchema } from '../anthropic/anthropic-backend.js';
import { quoteServer, statusError } from '../http/status-error.js';
import type { ModelReply, Usage } from '../model.js';
import { cutOff, ModelError, overflow, refused } from '../model-error.js';
import { parseJson } from '../reply/reply-text.js';
import type { Finished } from './run-claude.js';

const modelUsageSchema = z.object({
  inputTokens: tokenCount,
  cacheReadInputTokens: tokenCount,
  cacheCreationInputTokens: tokenCount,
  outputTokens: tokenCount,
});

const resultSchema = z.object({
  type: z.literal('result'),
  subtype: z.string().default('success'),
  is_error: z.boolean().default(false),
  api_error_status: z.number().nullish(),
  terminal_reason: z.string().nullish(),
  stop_reason: z.string().nullish(),
  num_turns: z.number().default(1),
  result: z.string().catch(''),
  errors: z.array(z.string()).catch([]),
  total_cost_usd: z.number().positive().optional().catch(undefined),
  usage: usageSchema,
  modelUsage: z.record(z.string(), modelUsageSchema).catch({}),
});

export type ClaudeResult = z.output<typeof resultSchema>;

const UNREACHABLE =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|ConnectionRefused|unable to connect(?!.*ECONNRESET)/i;
const LOGIN_REMEDY = 'run claude and log in, or check ANTHROPIC_API_KEY';

/** Finds the result in the output, which a verbose setting makes an array and a wrapper script may add lines to. */
export function parseResult({ stdout, stderr, exitCode }: Finished, keys: readonly string[]): ClaudeResult {
  const whole = parseJson(stdout);
  const values = whole === undefined ? stdout.split('\n').slice(-20).flatMap(parseJson) : [whole].flat();
  const result = values.map((value) => resultSchema.safeParse(value).data).findLast(Boolean);
  if (result) return result;

  const said = quoteServer(stderr, keys);
  if (/unknown (?:option|argument)|is invalid|Input must be provided/i.test(said)) {
    throw new ModelError('setup', `claude rejected its arguments; update Claude Code. It said: ${said}`);
  }
  const ending = exitCode === null ? 'was killed' : `exited with code ${exitCode}`;
  const message = `claude ${ending} and gave no result; check that claude -p works by itself.${said && ` It said: ${said}`}`;
  // A shell's codes for a program that it could not run, such as a wrapper whose interpreter is missing.
  throw new ModelError(exitCode === 126 || exitCode === 127 ? 'setup' : 'server', message);
}

/** `usage` can miss a request that the CLI repeated, so `modelUsage` comes first. */
export function usageOf(result: ClaudeResult): Usage | undefined {
  let inputTokens = 0;
  let outputTokens = 0;
  for (const used of Object.values(result.modelUsage)) {
    inputTokens += used.inputTokens + used.cacheReadInputTokens + used.cacheCreationInputTokens;
    outputTokens += used.outputTokens;
  }
  return inputTokens > 0 ? { inputTokens, outputTokens } : result.usage;
}

/** Takes the reply from a result, or throws if it is not one whole answer. */
export function replyOf(
  result: ClaudeResult,
  usage: Usage | undefined,
  who: string,
  keys: readonly string[],
): ModelReply {
  if (result.stop_reason === 'refusal') throw refused(usage);
  // API failures also have the subtype `success`.
  if (result.is_error || result.subtype !== 'success') {
    const failure = failureOf(result, who, keys);
    throw new ModelError(failure.kind, failure.message, { ...failure, usage: usage ?? failure.usage });
  }
  // After a cut-off the CLI asks the model to go on, and its result holds only the continuation.
  if (result.num_turns > 1 || result.stop_reason === 'max_tokens') throw cutOff(usage);
  return { text: result.result, usage };
}

function failureOf(result: ClaudeResult, who: string, keys: readonly string[]): ModelError {
  const said = quoteServer([result.result, ...result.errors].join(' '), keys);
  const status = result.api_error_status;
  if (result.terminal_reason === 'prompt_too_long' || result.terminal_reason === 'blocking_limit') return overflow();
  if (status) return statusError({ who, status, said, keyRemedy: LOGIN_REMEDY });
  if (/output token maximum/i.test(said)) return cutOff(undefined);
  if (/not logged in|\/login|invalid api key|failed to authenticate/i.test(said)) {
    return new ModelError('auth', `claude is not logged in; ${LOGIN_REMEDY}.`);
  }
  if (UNREACHABLE.test(said)) {
    return new ModelError('unreachable', `Could not connect to ${who}; check the network. It said: ${said}`);
  }
  // Limits and overflows are also reported with no status.
  const known = statusError({ who, status: 400, said, label: 'no HTTP status' });
  if (known.kind !== 'setup') return known;
  const kind = /timed out/i.test(said) ? 'timeout' : 'server';
  return new ModelError(kind, `The call to ${who} failed; try again later. It said: ${said || result.subtype}`);
}
