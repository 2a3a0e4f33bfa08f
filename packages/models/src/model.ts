import type { Redacted } from '@touchstone/redact';

/** Dollars for a million tokens. */
export interface Price {
  readonly input: number;
  readonly output: number;
  /** A call whose prompt has more than `above` tokens costs `factor` times as much, or its output `outputFactor`. */
  readonly longPrompt?: { readonly above: number; readonly factor: number; readonly outputFactor?: number };
}

export interface Usage {
  /** All prompt tokens, cached ones included. */
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** The cost as the backend reported it, if it did. */
  readonly costUsd?: number;
}

export interface ModelRequest {
  readonly system: Redacted;
  readonly user: Redacted;
  /** The named JSON schema of the reply. */
  readonly schema: { readonly name: string; readonly json: Record<string, unknown> };
  readonly maxOutputTokens: number;
  readonly signal?: AbortSignal;
}

export interface ModelReply {
  /** A complete reply, not yet parsed or redacted. A cut-off or refused one is a `ModelError`. */
  readonly text: string;
  /** Absent when the server does not report it. */
  readonly usage?: Usage;
}

/** How the requests of one run were answered. A request counts once, however often it was retried. */
export interface ReplayCounts {
  readonly replayed: number;
  /** Requests that went to the model. */
  readonly paid: number;
  /** Requests with no recording, and no model to ask. */
  readonly missed: number;
  readonly missedByStage: Readonly<Record<string, number>>;
  /** Files that could not be read, and were taken as absent. */
  readonly damaged: readonly string[];
}

/** Stands before the meter in `callModel`, so that a replayed call is neither booked nor listed as sent. */
export interface EarlierReplies {
  /** Whether there is no model behind the recordings. */
  readonly offline: boolean;
  readonly counts: ReplayCounts;
  /** The recorded answer, if `read` accepts it. Offline, a miss is thrown. */
  recall<T>(request: ModelRequest, read: (text: string) => T): { value: T } | undefined;
  /** Saves a reply that was accepted. */
  keep(request: ModelRequest, reply: ModelReply): void;
  /** Notes a request that the model was given up on. Its reply is not kept, and `--record` asks again. */
  keepFailure(request: ModelRequest, error: { readonly kind: string }): void;
}

/** A model behind some backend. Implement it to bring your own. */
export interface Model {
  readonly name: string;
  /** Where text goes, for people to read. It holds no key. */
  readonly destination: string;
  readonly price?: Price;
  /** The size of the context window, if packets must be made to fit it. */
  readonly contextTokens?: number;
  /** Further tries after a failure that may pass. The default is 2. */
  readonly maxRetries?: number;
  /** A fixed output limit, which replaces the caller's. */
  readonly maxOutputTokens?: number;
  /** Room added to the caller's output limit, for a model whose thinking counts against it. */
  readonly thinkingTokens?: number;
  /** One of Touchstone's own backends, so a `TypeError` from it is a bug and no failure of the call. */
  readonly builtIn?: boolean;
  /** Earlier replies, which `callModel` tries before it sends. */
  readonly recordings?: EarlierReplies;
  /**
   * Makes one request, stops when its signal fires, and never retries: `callModel` does that, so that every request
   * is checked and metered.
   */
  generate(request: ModelRequest): Promise<ModelReply>;
}
