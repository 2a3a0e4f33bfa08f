import { join } from 'node:path';
import type { Model } from '@touchstone/models';
import { createRedactor, type Redactor } from '@touchstone/redact';
import { type Ending, JUDGE_EVENTS_FILE, type JudgeEvent } from '@touchstone/views';
import { startEventFile } from '../bundle/event-file.js';
import { withLock } from '../bundle/lock-bundle.js';
import { bundleFolder, type OpenOptions, openBundle } from '../bundle/open-bundle.js';
import { cellOf, type Group, groupId } from '../bundle/rows.js';
import type { Scorecard } from '../scorecard/scorecard.js';
import { writeScorecard } from '../scorecard/write-scorecard.js';
import { JudgeCalls, type JudgingSpend, type JudgingStop } from './judge-calls.js';
import { JudgeEvents, judgingEnd } from './judge-events.js';
import { type JudgingRun, judgeAnswer, scoreDimensions } from './judge-steps.js';
import { JudgingStore } from './judging-store.js';
import { type JudgingPlan, planJudging } from './plan/plan-judging.js';
import type { Answer } from './requests/verdict-request.js';

export interface JudgeBundleOptions extends OpenOptions {
  readonly model: Model;
  /** The default has the built-in rules. `sendAsWritten` masks nothing. */
  readonly redactor?: Redactor;
  /** Replace the verdicts that the bundle has. */
  readonly rejudge?: boolean;
  /** Calls at once. The default is 3. */
  readonly concurrency?: number;
  /** This many failed calls in a row stop the run. The default is 3, and 0 never stops it. */
  readonly maxConsecutiveFailures?: number;
  /** The temperature that the model was set up with, for the record in `bundle.json`. */
  readonly temperature?: number | null;
  /** The file that the model was set up from, for the monitor's advice on how to go on. */
  readonly configPath?: string;
  /** The language of `scorecard.md`. */
  readonly lang?: 'en' | 'de';
  readonly signal?: AbortSignal;
  /** Sees the plan before anything is sent or written. False ends the run as `declined`. */
  readonly confirm?: (plan: JudgingPlan) => boolean | Promise<boolean>;
  /** Also write the events to `judge_events.jsonl`, which is started afresh. */
  readonly emitEvents?: boolean;
  /** Verdicts that stand from earlier runs come first. `judge_done` always follows a `judge_start`. */
  readonly onEvent?: (event: JudgeEvent) => void;
}

/** Work that the judge left undone, and that the next run tries again. */
export interface JudgingFailure extends Group {
  /** Absent for a group's dimensions. */
  readonly prompt_id?: string;
  readonly repeat?: number;
  readonly reason: string;
}

export interface JudgingResult {
  /** Absent if the run was stopped. */
  readonly scorecard?: Scorecard;
  readonly stop?: JudgingStop;
  /** Answers that the judge scored in this run. */
  readonly judged: number;
  /** Verdicts that stand from earlier runs. */
  readonly kept: number;
  readonly failures: readonly JudgingFailure[];
  readonly spend: Readonly<JudgingSpend>;
}

/** A replay replaces earlier verdicts only once it is known to have a reply for each. */
const isRehearsed = ({ rejudge }: JudgingPlan, { recordings }: Model): boolean =>
  rejudge && Boolean(recordings?.offline);

async function judgePlan(
  plan: JudgingPlan,
  run: JudgingRun,
  events: JudgeEvents,
): Promise<Pick<JudgingResult, 'judged' | 'failures'>> {
  const { calls, store } = run;
  const failures: JudgingFailure[] = [];
  let judged = 0;
  const rehearsed = new Map<Answer, Awaited<ReturnType<typeof judgeAnswer>>>();
  if (isRehearsed(plan, run.model)) {
    await calls.each(plan.pending, async (answer) => void rehearsed.set(answer, await judgeAnswer(answer, run)));
    if (calls.stop) return { judged, failures };
    store.begin();
  }
  store.dropOutdated();
  for (const verdict of plan.kept) events.verdict(verdict);
  for (const { answer, outcome } of plan.byRule) {
    const verdict = store.addVerdict(answer, outcome, { byRule: true, masked: false });
    if (verdict) events.verdict(verdict);
  }
  const incomplete = new Set<string>();
  await calls.each(plan.pending, async (answer) => {
    const result = rehearsed.get(answer) ?? (await judgeAnswer(answer, run));
    if (!result) {
      incomplete.add(groupId(answer.response));
      return;
    }
    const { outcome, masked } = result;
    if (outcome.unscored) failures.push({ ...cellOf(answer.response), reason: outcome.rationale });
    else judged++;
    const verdict = store.addVerdict(answer, outcome, { byRule: false, masked });
    if (verdict) events.verdict(verdict);
  });
  await calls.each(plan.groups, async (group) => {
    if (incomplete.has(groupId(group))) return;
    const reason = await scoreDimensions(group, run);
    if (reason !== undefined) failures.push({ model: group.model, variant: group.variant, reason });
  });
  store.tidy();
  return { judged, failures };
}

async function runPlan(plan: JudgingPlan, options: JudgeBundleOptions): Promise<JudgingResult> {
  const { model, redactor = createRedactor(), concurrency = 3, maxConsecutiveFailures = 3, signal } = options;
  const { temperature = null, lang = 'en', onWarning = () => {} } = options;
  const { bundle, kept, byRule, pending } = plan;
  const store = new JudgingStore(plan, { model: model.name, endpoint: model.destination, temperature });
  const onReply = isRehearsed(plan, model) ? (): void => {} : (): void => store.begin();
  const calls = new JudgeCalls({ model, redactor, concurrency, maxConsecutiveFailures, signal, onReply });
  const { spend } = calls;
  if (options.confirm && !(await options.confirm(plan))) {
    const stop: JudgingStop = { cause: 'declined', message: 'Nothing was sent.' };
    return { stop, judged: 0, kept: kept.length, failures: [], spend };
  }

  const toFile = options.emitEvents ? startEventFile(join(bundle.folder, JUDGE_EVENTS_FILE), onWarning) : undefined;
  const replayed = kept.length + byRule.length;
  const start = { total: replayed + pending.length, replayed, concurrency, config: options.configPath };
  const events = new JudgeEvents(start, (event) => {
    toFile?.(event);
    options.onEvent?.(event);
  });
  let ending: Ending | undefined;
  try {
    const done = await judgePlan(plan, { bundle, model, redactor, calls, store }, events);
    const result = { ...done, kept: kept.length, spend };
    const { stop } = calls;
    if (stop) {
      ending = { outcome: stop.cause === 'failure' ? 'failed' : 'stopped', reason: stop.message };
      return { ...result, stop };
    }
    const scorecard = writeScorecard(bundle, { lang });
    events.masters(scorecard);
    ending = judgingEnd(scorecard);
    return { ...result, scorecard };
  } catch (error) {
    ending = { outcome: 'failed', reason: (error as Error).message };
    throw error;
  } finally {
    events.done(ending);
  }
}

/**
 * Has a model give each answer of a bundle a verdict and each model and variant its dimension scores, and writes the
 * scorecard. It pays only for what is missing. The same bundle and replies always make the same requests.
 *
 * @example
 * const { scorecard, failures } = await judgeBundle('runs/latest', { model: createModel({ model: 'haiku' }) });
 */
export async function judgeBundle(folder: string, options: JudgeBundleOptions): Promise<JudgingResult> {
  return withLock(bundleFolder(folder), 'judge', () => {
    const plan = planJudging(openBundle(folder, options), { judge: options.model.name, rejudge: options.rejudge });
    return runPlan(plan, options);
  });
}
