import type { ModelError } from '../model-error.js';

/** What one streamed request gave. Times are seconds since it was sent, and what is unknown is absent. */
export interface ChatAnswer {
  /** The visible answer, or after a failure as much of it as came. */
  readonly text: string;
  readonly reasoning: string;
  readonly error?: ModelError;
  readonly finishReason?: string;
  readonly promptTokens?: number;
  /** Reasoning included. */
  readonly completionTokens?: number;
  readonly reasoningTokens?: number;
  /** Seconds since 1970. */
  readonly startedAt: number;
  readonly seconds: number;
  /** To the first token of either kind. */
  readonly firstTokenAfter?: number;
  readonly firstTextAfter?: number;
  /** How many events carried tokens. A rate needs at least two. */
  readonly pieces: number;
  /** The server counted too few prompt tokens to have read the whole prompt. */
  readonly promptTruncated?: boolean;
}
