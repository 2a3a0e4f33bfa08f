import {
  type Ending,
  type EvalEvent,
  evalEventSchema,
  type JudgeEvent,
  judgeEventSchema,
  type LineSink,
  parseLine,
} from '@touchstone/views';

type Event<Type> = Extract<EvalEvent | JudgeEvent, { type: Type }>;

const OF_THE_RUN = /"type":\s*"(?:preflight|master|(?:run|judge)_(?:start|done))"/;

/** What an event file says of its last run as a whole. The events of single cells are passed over unparsed. */
export class LastRun implements LineSink {
  start: Event<'run_start' | 'judge_start'> | undefined;
  end: Event<'run_done' | 'judge_done'> | undefined;
  preflight: Event<'preflight'> | undefined;
  masters: Event<'master'>[] = [];
  /** Rises with each change. */
  revision = 0;

  restart(): void {
    [this.start, this.end, this.preflight, this.masters] = [undefined, undefined, undefined, []];
    this.revision++;
  }

  accept(line: string): void {
    if (!OF_THE_RUN.test(line)) return;
    const value = parseLine(line);
    const event = evalEventSchema.safeParse(value).data ?? judgeEventSchema.safeParse(value).data;
    if (event?.type === 'preflight') this.preflight = event;
    else if (event?.type === 'master') this.masters.push(event);
    else if (event?.type === 'run_start' || event?.type === 'judge_start') {
      [this.start, this.end, this.masters] = [event, undefined, []];
    } else if (event?.type === 'run_done' || event?.type === 'judge_done') {
      this.end = event;
    }
    this.revision++;
  }

  /** The run came to its end, and left no gap that the file tells of. */
  get hasFinished(): boolean {
    const { end, masters } = this;
    if (end?.type === 'run_done') return end.total !== undefined && end.ok === end.total;
    return end !== undefined && masters.length > 0 && (end.outcome ?? 'finished') === 'finished';
  }

  /** The versions that did not say how a run ended also kept only the start of each rationale. */
  get hasCutRationales(): boolean {
    return this.end?.type === 'judge_done' && this.end.outcome === undefined;
  }

  /** How the run ended, if that was early. Ask only once it is known to be over. */
  earlyEnd(): Ending | undefined {
    if (this.start && !this.end) {
      return { outcome: 'stopped', reason: 'The run ended without saying why, as one that is killed does.' };
    }
    const { outcome, reason } = this.end ?? {};
    return outcome === 'stopped' || outcome === 'failed' ? { outcome, reason } : undefined;
  }
}
