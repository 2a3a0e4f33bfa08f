import { hash } from 'node:crypto';
import type { Entry, WindowOptions } from '@touchstone/batcher';
import { type ReadingToAsk, readingsToAsk } from '@touchstone/judge';
import type { Ledger } from '@touchstone/ledger';
import type { UnreadLog } from '@touchstone/pass';
import type { LeftOut, Projects } from '@touchstone/projects';
import { loadInstructions, sourceOf } from '@touchstone/transcripts';

export interface DueContext {
  readonly ledger: Ledger;
  readonly projects: Projects;
  readonly leftOut: LeftOut;
  readonly windows: WindowOptions;
  /** The events that have an answer. */
  readonly covered: Pick<ReadonlySet<string>, 'has'>;
  /** Events of forgotten sessions that the store may not know yet. */
  readonly forgotten: ReadonlySet<string>;
  readonly signal?: AbortSignal;
}

/** Holds for as long as a log has nothing new to show. */
export function endOf({ path, size, mtimeMs }: UnreadLog, leftOut: LeftOut): string {
  return hash('sha256', [path, size, mtimeMs, leftOut.hash].join('\n')).slice(0, 16);
}

/** Reads what has no answer yet. An event that several logs hold goes to the first to be read, however often they are. */
export class DueReader {
  readonly #context: DueContext;
  readonly #claims = new Map<string, UnreadLog>();

  constructor(context: DueContext) {
    this.#context = context;
  }

  async *readings(log: UnreadLog): AsyncGenerator<ReadingToAsk> {
    const { projects, windows } = this.#context;
    const standIn = projects.standIn(projects.see(log.info));
    const instructions = await loadInstructions(log.info, { redactor: windows.redactor, standIn });
    yield* readingsToAsk(log.session, this.#entries(log), { ...windows, instructions });
  }

  async *#entries(log: UnreadLog): AsyncGenerator<Entry<undefined>> {
    const { ledger, leftOut, windows, covered, forgotten, signal } = this.#context;
    const options = {
      redactor: windows.redactor,
      until: log.size,
      leaveOut: leftOut.testFor(log.info),
      inFull: true,
      signal,
    };
    for await (const { lines } of sourceOf(log.agent).read(log.info, options)) {
      const events = lines.flatMap((line) => line.events);
      const owners = await ledger.logs.judgedIn(events.map(({ key }) => key));
      for (const event of events) {
        const { key } = event;
        const owner = owners.get(key);
        // What a fork copied from a forgotten session is not even context.
        if ((owner ? owner.session === null : forgotten.has(key)) && event.kind !== 'instruction') continue;
        if (!event.inherited && !covered.has(key) && !this.#claims.has(key)) this.#claims.set(key, log);
        yield { event, cursor: undefined, inherited: this.#claims.get(key) !== log };
      }
    }
  }
}
