import type { RunOutcome } from '../events/events.js';
import type { JudgeView } from '../wire.js';

export interface Ending {
  readonly outcome: RunOutcome;
  readonly reason?: string;
}

/** Whether a run has begun or ended, and when it last heard from its model. */
export class RunStatus {
  #end: Partial<Ending> | undefined;
  #heardAt: number | null = null;

  get isOver(): boolean {
    return this.#end !== undefined;
  }

  /** The run has begun, or a reply has come. */
  hear(ts: number): void {
    this.#heardAt = ts;
  }

  begin(ts: number): void {
    this.#end = undefined;
    this.hear(ts);
  }

  end({ outcome, reason }: Partial<Ending>): void {
    this.#end = { outcome, reason };
  }

  /** `infer` speaks for a closing event that does not say how the run ended. */
  fields(infer: () => Ending): Pick<JudgeView, 'finished' | 'state' | 'reason' | 'last_reply_ts'> {
    if (!this.#end) {
      const state = this.#heardAt === null ? 'waiting' : 'running';
      return { finished: false, state, reason: '', last_reply_ts: this.#heardAt };
    }
    const { outcome = 'finished', reason = '' } = this.#end.outcome ? this.#end : infer();
    return { finished: true, state: outcome, reason, last_reply_ts: null };
  }
}
