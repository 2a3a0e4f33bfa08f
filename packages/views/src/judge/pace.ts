/** 50 ms, and a little for the rounding of times since 1970. */
const BURST_GAP_S = 0.050_001;
const SHORTEST_PAUSE_S = 300;
const OUT_OF_SCALE = 10;

/**
 * The seconds that each verdict of one run takes. Only the opening burst is left out: later verdicts that arrive
 * together come from concurrent calls, and count in full.
 */
export class Pace {
  #last: number | undefined;
  #seconds = 0;
  #verdicts = 0;
  #longest = 0;

  add(ts: number): void {
    const gap = Math.max(0, ts - (this.#last ?? ts));
    this.#last = ts;
    if (this.#verdicts === 0 && gap <= BURST_GAP_S) return;
    const isPause = this.#verdicts > 0 && gap > Math.max(SHORTEST_PAUSE_S, OUT_OF_SCALE * this.#longest);
    // A second gap like a pause is taken for the pace.
    this.#longest = Math.max(this.#longest, gap);
    if (isPause) return;
    // All that came before was still the opening: a replay that stuttered, or the first wave of concurrent calls.
    if (gap > OUT_OF_SCALE * this.#seconds) [this.#seconds, this.#verdicts] = [0, 0];
    this.#seconds += gap;
    this.#verdicts++;
  }

  secondsFor(verdicts: number): number | null {
    return this.#verdicts > 0 && verdicts > 0 ? (this.#seconds / this.#verdicts) * verdicts : null;
  }
}
