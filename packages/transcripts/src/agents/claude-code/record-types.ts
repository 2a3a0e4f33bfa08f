import { asText, type JsonObject } from '../../records/json.js';

/** Types of line that can give events. */
export const CONVERSATION: ReadonlySet<unknown> = new Set([
  'user',
  'assistant',
  'attachment',
  'system',
  'queue-operation',
]);

/** Types of line that only repeat or index the conversation. */
export const BOOKKEEPING: ReadonlySet<unknown> = new Set([
  'progress',
  'summary',
  'ai-title',
  'custom-title',
  'agent-name',
  'last-prompt',
  'mode',
  'permission-mode',
  'pr-link',
  'frame-link',
  'bridge-session',
  'file-history-snapshot',
  'file-history-delta',
  'api-request-blob',
]);

function rank(version: string): number {
  return version.split('.', 3).reduce((sum, part) => sum * 10_000 + Number.parseInt(part, 10), 0);
}

/** Whether a line was written by this version of Claude Code or a later one. Undefined if it does not say. */
export function isSince({ version }: JsonObject, first: string): boolean | undefined {
  return asText(version) ? rank(asText(version)) >= rank(first) : undefined;
}
