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
