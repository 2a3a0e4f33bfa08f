/** 50 ms, and a little for the rounding of times since 1970. */
const BURST_GAP_S = 0.050_001;
const SHORTEST_PAUSE_S = 300;
const OUT_OF_SCALE = 10;

/** What a run says of itself at its start. The Python tool gives only the time. */
interface Start {
  readonly ts?: number;
  /** The verdicts that come first and took no call. */
  readonly replayed?: number;
  readonly concurrency?: number;
}

/**
 * The seconds that each verdict of one run takes. Only the replay is left out: later verdicts that arrive together
 * come from concurrent calls, and count in full. Where a run does not say how many it replays, they are the opening burst.
 */
export class Pace {
  readonly #concurrency: number;
  /** Undefined where the replay must be inferred. */
  #toReplay: number | undefined;
  #last: number | undefined;
  #seconds = 0;
  #verdicts = 0;
  #longest = 0;

  constructor({ ts, replayed, concurrency }: Start = {}) {
    this.#concurrency = concurrency || 1;
    this.#toReplay = replayed;
    this.#last = replayed === undefined ? undefined : ts;
  }

  add(ts: number): void {
    const gap = Math.max(0, ts - (this.#last ?? ts));
    this.#last = ts;
    if (this.#toReplay) {
      this.#toReplay--;
      return;
    }
    const inferring = this.#toReplay === undefined;
    if (inferring && this.#verdicts === 0 && gap <= BURST_GAP_S) return;
    const isPause = this.#verdicts > 0 && gap > Math.max(SHORTEST_PAUSE_S, OUT_OF_SCALE * this.#longest);
    // A second gap like a pause is taken for the pace.
    this.#longest = Math.max(this.#longest, gap);
    if (isPause) return;
    // All that came before was still the opening: a replay that stuttered, or the first wave of concurrent calls.
    if (inferring && gap > OUT_OF_SCALE * this.#seconds) [this.#seconds, this.#verdicts] = [0, 0];
    this.#seconds += gap;
    this.#verdicts++;
  }

  secondsFor(verdicts: number): number | null {
    // The time so far has also gone into the rest of the current wave of calls.
    const paidFor = Math.ceil(this.#verdicts / this.#concurrency) * this.#concurrency;
    return paidFor > 0 && verdicts > 0 ? (this.#seconds / paidFor) * verdicts : null;
  }
}
