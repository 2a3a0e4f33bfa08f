import { RecentSet } from '../../records/reader-state.js';
import type { LogCounts } from '../../types.js';

const REMEMBERED = 50_000;

/** Counts the prompts that only the queue records. A line before or after can show that one is not such a prompt. */
export class PromptTally {
  readonly #delivered = new RecentSet(REMEMBERED);
  readonly #queueOnly = new Map<string, number>();

  delivered(hash: string, counts: LogCounts): void {
    this.#delivered.add(hash);
    counts.queueOnlyPrompts -= Math.min(counts.queueOnlyPrompts, this.#queueOnly.get(hash) ?? 0);
    this.#queueOnly.delete(hash);
  }

  removed(hash: string, counts: LogCounts): void {
    if (this.#delivered.has(hash)) return;
    if (this.#queueOnly.size >= REMEMBERED) this.#queueOnly.clear();
    this.#queueOnly.set(hash, (this.#queueOnly.get(hash) ?? 0) + 1);
    counts.queueOnlyPrompts++;
  }
}
