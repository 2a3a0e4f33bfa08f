import { batchTokensOf, MIN_BATCH_TOKENS, packBatches, type Sized, sizeOf } from '@touchstone/batcher';
import { describeOwnFault, isOwnFault, now } from '@touchstone/host';
import { BudgetError, ForgottenError, LeaseLostError, type Notices, type Run, StoreError } from '@touchstone/ledger';
import { isModelError, type ModelError } from '@touchstone/models';
import { identifyLog, unreadableReason } from '@touchstone/transcripts';
import { BudgetGate } from '../budget/budget-gate.js';
import type { Plan, PlannedLog } from '../planning/plan-pass.js';
import { type ReadContext, readSteps, type Step } from '../planning/read-steps.js';
import type { DoubtWatch } from '../warnings/doubt-watch.js';
import { describeDoubts, doubtedLogs, sessionsOf } from '../warnings/pass-warnings.js';
import { ContextFit } from './context-fit.js';
import { type HealthWatch, stopsPass } from './health-watch.js';
import { JobQueue } from './job-queue.js';
import type { PassOptions, PassResult, SetAside, Stop } from './pass-types.js';
import { StepJudge } from './step-judge.js';

interface Job {
  readonly logs: readonly PlannedLog[];
  readonly batchTokens: number;
}

/** A refusal by the budget costs nothing, so windows shrink gently, and stay as large as they can. */
const BUDGET_STEP = 0.7;

const sizesOf = (steps: readonly Step[]): Sized[] => steps.filter(({ window }) => window.worthJudging).map(sizeOf);

/** A batch had not started when its pass stopped. */
class NotStarted extends Error {}

/** Carries out a plan under a lease: judges its jobs, and deals with those that fail. */
export class Pass {
  readonly #run: Run;
  readonly #options: PassOptions;
  readonly #watch: HealthWatch;
  readonly #doubts: DoubtWatch;
  readonly #context: ReadContext & { readonly signal: AbortSignal };
  readonly #queue: JobQueue<Job>;
  readonly #judge: StepJudge;
  readonly #gate: BudgetGate;
  readonly #fit = new ContextFit();
  readonly #dailyTokens: number;
  readonly #broken = new AbortController();
  readonly #setAside: SetAside[] = [];
  readonly #totalTokens: number;
  readonly #planned: number;
  readonly #started = now();
  #tokens = 0;
  #unreadable = 0;
  #stop?: Stop;
  #missed?: Stop;
  #budgetStop: Notices['budgetStop'];

  constructor(plan: Plan, run: Run, watch: HealthWatch, doubts: DoubtWatch, options: PassOptions) {
    const signal = AbortSignal.any([run.lost, this.#broken.signal, ...(options.signal ? [options.signal] : [])]);
    this.#run = run;
    this.#options = options;
    this.#watch = watch;
    this.#doubts = doubts;
    this.#dailyTokens = plan.options.dailyTokens;
    this.#context = { ...plan.options, claims: plan.claims, signal };
    this.#queue = new JobQueue(plan.jobs.map((logs) => ({ logs, batchTokens: plan.batchTokens })));
    this.#judge = new StepJudge(run, this.#context, options, doubts);
    this.#gate = new BudgetGate(run, options.model.price, plan.options.verify);
    this.#totalTokens = plan.jobs.reduce((sum, job) => sum + batchTokensOf(job), 0);
    this.#planned = plan.estimate.sessions;
  }

  /** Throws only if the store or the lease fails. Any other failure is in the result. */
  async execute(): Promise<Omit<PassResult, 'spend'>> {
    await this.#noteProgress();
    await this.#queue.drain(this.#options.concurrency, (job, admit) =>
      this.#work(job, admit).catch((error: unknown) => {
        if (isOwnFault(error)) return this.#endForOwnFault(error);
        this.#queue.close();
        this.#broken.abort(error);
      }),
    );
    this.#run.lost.throwIfAborted();
    this.#broken.signal.throwIfAborted();
    const older = await this.#context.ledger.notices();
    await this.#run.saveNotices({
      ...older,
      // A pass that had nothing to send says nothing of the budget.
      budgetStop: this.#budgetStop ?? (this.#totalTokens > 0 ? undefined : older.budgetStop),
      smallContext: this.#fit.notice(older.smallContext, this.#options.model),
    });
    const { rejection } = this.#watch;
    if (rejection && !this.#stop) this.#end({ cause: 'failure', message: rejection });
    const setAside = this.#setAside.filter(({ reason }) => reason !== rejection);
    const inDoubt = await doubtedLogs(this.#context.ledger, this.#doubts.raised);
    const doubted = sessionsOf(inDoubt.filter(({ dropped }) => dropped));
    const warnings = describeDoubts(inDoubt);
    for (const message of warnings) this.#options.onEvent?.({ type: 'warning', message, final: true });
    const stop = this.#stop ?? this.#missed;
    return { ...this.#judge.totals, stop, setAside, unreadable: this.#unreadable, doubted, warnings };
  }

  async #work(queued: Job, admit: () => void): Promise<void> {
    const job = { ...queued, batchTokens: Math.min(queued.batchTokens, this.#fit.tokens) };
    const readers = job.logs.map((log) => this.#read(log, job.batchTokens));
    try {
      do {
        const steps: Step[] = [];
        for (const reader of readers) {
          const { value } = await reader.next();
          if (value) steps.push(value);
        }
        if (this.#context.signal.aborted) return this.#end({ cause: 'interrupted', message: 'Interrupted.' });
        if (steps.length === 0) return;
        if (job.batchTokens > this.#fit.tokens) return this.#queue.addNext(job);
        // A log that changed since the plan may have outgrown its share of the batch.
        if (packBatches(sizesOf(steps), job.batchTokens).length > 1) return this.#split(job);
        if (!(await this.#attempt(job, steps, admit))) return;
      } while (!this.#stop);
    } finally {
      for (const reader of readers) await reader.return(undefined);
    }
  }

  /** A log that has gone, or now holds another session, is left to the next pass. */
  async *#read(log: PlannedLog, batchTokens: number): AsyncGenerator<Step, undefined> {
    try {
      if ((await identifyLog(log))?.sessionId !== log.info.sessionId) return undefined;
      const begun = this.#judge.hasBegun(log.path);
      yield* readSteps(log, this.#context, { batchTokens, begun, fuller: true });
    } catch (error) {
      if (error instanceof StoreError) throw error;
      const message = this.#context.signal.aborted ? undefined : unreadableReason(error, this.#context.redactor);
      if (message === undefined) return undefined;
      this.#unreadable++;
      this.#options.onEvent?.({ type: 'warning', message });
    }
    return undefined;
  }

  async #attempt(job: Job, steps: readonly Step[], admit: () => void): Promise<boolean> {
    const { onEvent } = this.#options;
    const tokens = batchTokensOf(sizesOf(steps));
    const logs = steps.map(({ log }) => log);
    const meter = this.#gate.meterFor(logs, {
      beforeStart: () => {
        if (this.#stop) throw new NotStarted();
      },
      onStart: admit,
      onSettle: () => onEvent?.({ type: 'call-end' }),
    });
    try {
      await this.#judge.judge(steps, meter);
    } catch (error) {
      await this.#recover({ ...job, logs: job.logs.filter((log) => logs.includes(log)) }, error, {
        tokens,
        paid: meter.started,
      });
      return false;
    } finally {
      meter.close();
    }
    if (meter.started) this.#watch.noteSuccess();
    this.#fit.noteSuccess(tokens);
    this.#tokens += tokens;
    await this.#noteProgress();
    const { batches, findings } = this.#judge.totals;
    onEvent?.({
      type: 'batch-end',
      batches,
      findings: findings.length,
      tokens: this.#tokens,
      totalTokens: this.#totalTokens,
    });
    return true;
  }

  async #noteProgress(): Promise<void> {
    if (this.#totalTokens === 0) return;
    const fraction = Math.min(1, this.#tokens / this.#totalTokens);
    await this.#run.noteProgress({
      sessions: { planned: this.#planned, judged: Math.min(this.#planned, this.#judge.totals.sessions) },
      fraction,
      endsAt: fraction > 0 ? this.#started + (now() - this.#started) / fraction : undefined,
    });
  }

  async #recover(job: Job, error: unknown, sent: { tokens: number; paid: boolean }): Promise<void> {
    const shared = job.logs.length > 1;
    if (error instanceof StoreError || error instanceof LeaseLostError) throw error;
    if (error instanceof NotStarted) return;
    if (error instanceof ForgottenError) return shared ? this.#split(job) : undefined;
    if (error instanceof BudgetError) return this.#recoverFromBudget(job, error, sent);
    if (isOwnFault(error)) return this.#endForOwnFault(error);
    // The session's text has tripped the send check, or is more than the engine can hold.
    if (!isModelError(error)) {
      return shared ? this.#split(job) : this.#putAside(job, error instanceof Error ? error.message : String(error));
    }
    if (error.kind === 'aborted') return this.#end({ cause: 'interrupted', message: 'Interrupted.' });
    // The other batches go on, so that every miss is counted. This one stays unread.
    if (error.kind === 'unrecorded') {
      this.#missed = { cause: 'failure', message: error.message };
      return;
    }
    // A refusal is about what a session holds, and says nothing of the backend however many there are.
    if (error.kind === 'refused') return shared ? this.#split(job) : this.#putAside(job, error.message);
    if (!stopsPass(error)) return this.#recoverFromModel(job, error, sent.tokens);
    this.#watch.noteFailure(error.message);
    this.#watch.noteOutage(error);
    this.#end({ cause: 'failure', message: error.message });
  }

  #recoverFromBudget(job: Job, { budget, message }: BudgetError, sent: { tokens: number; paid: boolean }): void {
    const size = Math.min(sent.tokens, job.batchTokens);
    if (!sent.paid && job.logs.length > 1) this.#split(job);
    else if (!sent.paid && size > MIN_BATCH_TOKENS) this.#shrink(job, size * BUDGET_STEP);
    else {
      if (budget === 'daily') this.#budgetStop = { at: now(), dailyTokens: this.#dailyTokens, message };
      this.#end({ cause: 'budget', message });
    }
  }

  async #recoverFromModel(job: Job, error: ModelError, tokens: number): Promise<void> {
    const { kind, message } = error;
    const shared = job.logs.length > 1;
    const size = Math.min(tokens, job.batchTokens);
    const canShrink = size > MIN_BATCH_TOKENS && (kind === 'overflow' || kind === 'cut-off');
    // Finding the size that fits is no failure.
    if (kind === 'overflow' && (shared || canShrink)) {
      const warning = this.#fit.noteOverflow(error, size);
      if (warning) this.#options.onEvent?.({ type: 'warning', message: warning });
      return shared ? this.#split(job) : this.#shrink(job, this.#fit.tokens);
    }
    if (kind === 'overflow' && !error.usage?.inputTokens) this.#fit.unlearn();

    this.#watch.noteFailure(message);
    const failedBefore = job.logs.every(({ stored }) => stored?.failures);
    const reason = this.#watch.noteFailedBatch(error, { shared, failedBefore });
    if (shared) return this.#split(job, this.#watch.isolating ? job.logs.length : 2);
    if (reason) this.#end({ cause: 'failure', message: reason });
    // The session at which a pass stops is always set aside, so that the next pass starts elsewhere.
    return canShrink && !reason ? this.#shrink(job, size / 2) : this.#putAside(job, message);
  }

  #shrink(job: Job, tokens: number): void {
    this.#queue.addNext({ ...job, batchTokens: Math.max(MIN_BATCH_TOKENS, Math.floor(tokens)) });
  }

  #split({ logs, batchTokens }: Job, parts = 2): void {
    const size = Math.ceil(logs.length / parts);
    const groups = Array.from({ length: parts }, (_, part) => logs.slice(part * size, (part + 1) * size));
    this.#queue.addNext(...groups.map((group) => ({ logs: group, batchTokens })));
  }

  async #putAside({ logs }: Job, message: string): Promise<void> {
    const reason = this.#context.redactor.redact(message);
    this.#watch.noteFailure(reason);
    for (const log of logs) {
      await this.#run.setAside(log, reason);
      this.#setAside.push({ session: log.session, reason });
    }
  }

  #endForOwnFault(error: unknown): void {
    const message = describeOwnFault(error, this.#context.redactor);
    this.#watch.noteOwnFault(message);
    this.#end({ cause: 'failure', message });
  }

  #end(stop: Stop): void {
    if (!this.#stop || stop.cause === 'failure') this.#stop = stop;
    this.#queue.close();
  }
}
