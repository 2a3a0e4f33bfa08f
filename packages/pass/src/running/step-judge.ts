import { addTally, emptyTally, judgeBatch, reconcile, type Tally, toRefuted } from '@touchstone/judge';
import type { Run, WindowCommit } from '@touchstone/ledger';
import type { CallMeter } from '@touchstone/models';
import { mayReplace, type ReadContext, type Step, toReading } from '../planning/read-steps.js';
import type { DoubtWatch, WindowDoubt } from '../warnings/doubt-watch.js';
import type { PassOptions, PassResult, RefutedRecord } from './pass-types.js';

export type Totals = Pick<PassResult, 'sessions' | 'batches' | 'findings' | 'replaced' | 'refuted' | 'tally'>;

export const NO_TOTALS: Totals = {
  sessions: 0,
  batches: 0,
  findings: [],
  replaced: 0,
  refuted: [],
  tally: emptyTally(),
};

/** Judges batches of steps and commits them, keeping the pass's totals. */
export class StepJudge {
  readonly #run: Run;
  readonly #context: ReadContext;
  readonly #options: PassOptions;
  readonly #doubts: DoubtWatch;
  readonly #begun = new Set<string>();
  #totals = NO_TOTALS;
  #lastCommit: Promise<unknown> = Promise.resolve();

  constructor(run: Run, context: ReadContext, options: PassOptions, doubts: DoubtWatch) {
    this.#doubts = doubts;
    this.#run = run;
    this.#context = context;
    this.#options = options;
  }

  get totals(): Totals {
    return this.#totals;
  }

  /** Whether a window of this log has been committed. */
  hasBegun(path: string): boolean {
    return this.#begun.has(path);
  }

  /** Either all of the steps are judged and stored with their offsets, or none is and this throws. */
  async judge(steps: readonly Step[], meter: CallMeter): Promise<void> {
    const { ledger, redactor, signal, verify, language } = this.#context;
    const { model, lookback } = this.#options;
    const due = steps.filter(({ window }) => window.worthJudging);
    const readings = [];
    for (const step of due) {
      const known = await ledger.findings.list({ session: step.log.session, dismissed: true });
      const reported = known.filter((finding) => !mayReplace(step, finding, this.#readingOf(step)));
      readings.push(toReading(step, reported, redactor));
    }
    const result =
      due.length > 0
        ? await judgeBatch(readings, { model, redactor, lookback, verify, language, signal, meter })
        : undefined;

    const commit = async (): Promise<void> => {
      const commits: WindowCommit[] = [];
      const refuted: RefutedRecord[] = [];
      let tally = addTally(this.#totals.tally, result?.tally ?? {});
      for (const step of steps) {
        const { log, window, bookmark, fromStart, deferred } = step;
        const reading = this.#readingOf(step);
        const candidates = result?.candidates[due.indexOf(step)] ?? [];
        const refutations = result?.refutations[due.indexOf(step)] ?? [];
        const stored =
          candidates.length + refutations.length > 0
            ? await ledger.findings.list({ session: log.session, dismissed: true })
            : [];
        const known = stored.map((finding) => ({ finding, reread: mayReplace(step, finding, reading) }));
        const firstFresh = window.blocks[0]?.position ?? 0;
        const { changes, repeated } = reconcile(candidates, known, firstFresh);
        const unclaimed = known.filter(({ finding }) => !changes.some(({ replaces }) => replaces === finding.id));
        for (const refutation of refutations) {
          const id = reconcile([refutation.candidate], unclaimed, firstFresh).changes[0]?.replaces;
          const unmarked = stored.find((finding) => finding.id === id && finding.mark === null);
          refuted.push({ ...toRefuted(refutation), stored: unmarked?.id });
        }
        tally = addTally(tally, { repeated });
        const { keys, sources, masks } = window;
        commits.push({
          log,
          reading,
          bookmark,
          complete: !window.next,
          fromStart,
          keys,
          deferred,
          sources,
          masks,
          changes,
        });
      }
      const doubts = steps.map((step) => ({
        ...result?.doubts[due.indexOf(step)],
        log: step.log,
        afresh: Boolean(this.#context.rejudge && step.fromStart),
      }));
      await this.#store(commits, due, tally, refuted, doubts);
    };
    // Commits take turns, so that each sees the findings and totals of the one before.
    this.#lastCommit = this.#lastCommit.then(commit, commit);
    await this.#lastCommit;
  }

  async #store(
    commits: readonly WindowCommit[],
    due: readonly Step[],
    tally: Tally,
    refuted: readonly RefutedRecord[],
    doubts: readonly WindowDoubt[],
  ): Promise<void> {
    const changes = commits.flatMap((commit) => commit.changes);
    const added = changes.flatMap(({ finding, replaces }) => (replaces === undefined ? [finding] : []));
    const totals = {
      sessions: this.#totals.sessions + due.filter(({ window }) => !window.next).length,
      batches: this.#totals.batches + Number(due.length > 0),
      findings: this.#totals.findings.concat(added),
      replaced: this.#totals.replaced + changes.length - added.length,
      refuted: this.#totals.refuted.concat(refuted),
      tally,
    };
    await this.#doubts.note(doubts, tally, (standing) =>
      this.#run.commit(commits, { ...totals, findings: totals.findings.length }, standing),
    );
    this.#totals = totals;
    for (const { log } of commits) this.#begun.add(log.path);
  }

  #readingOf({ log }: Step): number {
    return this.#context.rejudge ? this.#run.id : (log.stored?.reading ?? 0);
  }
}
