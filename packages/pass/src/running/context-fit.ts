import { MIN_BATCH_TOKENS } from '@touchstone/batcher';
import { now } from '@touchstone/host';
import { overheadTokens, packetTokens } from '@touchstone/judge';
import type { Notices } from '@touchstone/ledger';
import type { Model, ModelError } from '@touchstone/models';

/** What to add where `context_tokens` would refuse the size that the server has shown. */
function tooSmall(contextTokens: number | undefined): string[] {
  try {
    packetTokens(MIN_BATCH_TOKENS, contextTokens);
    return [];
  } catch (error) {
    return [(error as Error).message];
  }
}

/** Learns from overflows how large a packet the model takes, so that a pass pays to find out only once. */
export class ContextFit {
  #tokens = Number.POSITIVE_INFINITY;
  #largestTaken = 0;
  #notice: Notices['smallContext'];

  /** The largest packet that is still worth trying. */
  get tokens(): number {
    return this.#tokens;
  }

  noteSuccess(tokens: number): void {
    this.#largestTaken = Math.max(this.#largestTaken, tokens);
  }

  /** Returns a warning the first time. */
  noteOverflow({ message, usage }: ModelError, tokens: number): string | undefined {
    // A server that cuts the prompt gives its size away.
    const read = usage?.inputTokens || undefined;
    const guess = read ? Math.min(tokens * 0.8, read - overheadTokens()) : tokens / 2;
    this.#tokens = Math.min(this.#tokens, Math.max(MIN_BATCH_TOKENS, Math.floor(guess)));
    if (this.#notice) return undefined;
    this.#notice = { at: now(), tokens, message: [message, ...tooSmall(read)].join(' ') };
    return `${this.#notice.message} This pass goes on in smaller batches, so it may cost more than was estimated.`;
  }

  /** One session overflows at any size, so it has taught nothing about the others. */
  unlearn(): void {
    this.#tokens = Number.POSITIVE_INFINITY;
  }

  /** The notice to keep. An older one stands until the context is configured, or has taken as large a packet. */
  notice(older: Notices['smallContext'], model: Pick<Model, 'contextTokens'>): Notices['smallContext'] {
    const mended = this.#largestTaken >= (model.contextTokens === undefined ? (older?.tokens ?? 0) * 0.9 : 1);
    return this.#notice ?? (mended ? undefined : older);
  }
}
