import { renderPacket } from '@touchstone/batcher';
import { now } from '@touchstone/host';
import { type Answer, answerPacket, type ReadingToAsk } from '@touchstone/judge';
import type { NewAnswer } from '@touchstone/ledger';
import { isModelError } from '@touchstone/models';
import type { UnreadLog } from '@touchstone/pass';
import { type Asker, type Stop, stopFor } from '@touchstone/problems';
import pLimit from 'p-limit';
import { endOf } from './due-reader.js';
import type { AskPlan, Job } from './plan-asking.js';

export interface AskOutcome {
  readonly stop?: Stop;
  /** The logs that were answered to their end. */
  readonly finished: ReadonlySet<UnreadLog>;
  /** Whether any answer was stored. */
  readonly stored: boolean;
}

interface Item {
  readonly log: UnreadLog;
  readonly reading: ReadingToAsk;
}

/** Failures that one session can cause, and that the rest of its packet should not share. */
const OWN_FAULTS = new Set(['refused', 'unreadable', 'cut-off', 'overflow']);
/** When this many sessions fail in a row, it is the model and not they. */
const MOST_FAILURES = 3;

const mayBeOwnFault = (error: unknown): boolean =>
  isModelError(error) ? OWN_FAULTS.has(error.kind) : (error as Error).name === 'SendCheckError';

class Asking {
  readonly #plan: AskPlan;
  readonly #asker: Asker;
  readonly #onAnswers: (count: number) => void;
  readonly #finished = new Set<UnreadLog>();
  #stored = false;
  readonly #failed: string[] = [];
  #failures = 0;
  #stop?: Stop;
  #halted = false;

  constructor(plan: AskPlan, asker: Asker, onAnswers: (count: number) => void) {
    this.#plan = plan;
    this.#asker = asker;
    this.#onAnswers = onAnswers;
  }

  get outcome(): AskOutcome {
    return { stop: this.#stop, finished: this.#finished, stored: this.#stored };
  }

  /** The logs are read again here, so that only the packets under way are held with their windows. */
  async work({ logs }: Job): Promise<void> {
    const { reader, options } = this.#plan;
    try {
      const items: Item[] = [];
      for (const log of this.#halted ? [] : logs) {
        for await (const reading of reader.readings(log)) {
          if (logs.length > 1) items.push({ log, reading });
          else if (!(await this.#answer([{ log, reading }]))) return;
        }
      }
      if (items.length > 0) await this.#answer(items);
    } catch (error) {
      const isFirst = !this.#halted;
      this.#halted = true;
      const stop = stopFor(error, options.redactor, options.signal);
      if (stop.cause === 'interrupted' || (isFirst && this.#stop?.cause !== 'failure')) this.#stop = stop;
    }
  }

  /** Returns whether all were answered. A packet that fails for what it holds is asked again in halves. */
  async #answer(items: readonly Item[]): Promise<boolean> {
    if (this.#halted) return false;
    const { system, options } = this.#plan;
    const { redactor } = options;
    const [logs, readings] = [items.map(({ log }) => log), items.map(({ reading }) => reading)];
    let answers: Answer[];
    try {
      answers = await answerPacket(renderPacket(readings, redactor), {
        system,
        redactor,
        call: (call) => this.#asker.askAbout(call, logs),
      });
    } catch (error) {
      if (!mayBeOwnFault(error)) throw error;
      if (items.length > 1) {
        const half = Math.ceil(items.length / 2);
        return [await this.#answer(items.slice(0, half)), await this.#answer(items.slice(half))].every(Boolean);
      }
      const { message } = stopFor(error, redactor);
      this.#failed.push(...logs.map(({ session }) => session));
      this.#stop = { cause: 'failure', message: `No answer came for ${this.#failed.join(', ')}. ${message}` };
      this.#halted ||= ++this.#failures >= MOST_FAILURES;
      return false;
    }
    this.#failures = 0;
    await this.#store(items, answers);
    return true;
  }

  async #store(items: readonly Item[], answers: readonly Answer[]): Promise<void> {
    const { options, leftOut } = this.#plan;
    const rows = items.map(({ log, reading: { window, isLast } }, index): Omit<NewAnswer, 'question'> => {
      const { session, agent, agentVersion, agentModel, activeMs, project, ownProjectId = project.id } = log;
      return {
        ...(answers[index] as Answer),
        ...{ session, agent, agentVersion, agentModel, activeMs, keys: window.keys },
        project: { ...project, id: ownProjectId },
        answeredMs: now(),
        model: this.#asker.options.model.name,
        end: isLast ? endOf(log, leftOut) : undefined,
      };
    });
    // Old answers go only once a new one has come, and all at once, so that asking again goes on with the rest.
    const replaced = options.afresh && !this.#stored ? this.#plan.logs.map(({ session }) => session) : [];
    this.#stored = true;
    await options.ledger.answers.add(options.question, rows, replaced);
    for (const { log, reading } of items) if (reading.isLast) this.#finished.add(log);
    this.#onAnswers(items.length);
  }
}

/** Sends a plan's packets, and stores each answer as it arrives. */
export async function runAsking(
  plan: AskPlan,
  asker: Asker,
  onProgress?: (done: number, total: number) => void,
): Promise<AskOutcome> {
  // `forget --project` must know these projects, even when their logs have gone.
  await plan.unread.projects.save(plan.options.ledger);
  const total = plan.jobs.reduce((sum, { logs, packets }) => sum + logs.length * packets.length, 0);
  let done = 0;
  const asking = new Asking(plan, asker, (count) => {
    done += count;
    onProgress?.(done, total);
  });
  const limit = pLimit(asker.options.concurrency);
  // Calls that are under way are paid for, so they finish before an error is thrown.
  const results = await Promise.allSettled(plan.jobs.map((job) => limit(() => asking.work(job))));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
  return asking.outcome;
}
