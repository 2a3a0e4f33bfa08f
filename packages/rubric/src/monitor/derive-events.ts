import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '@touchstone/host';
import type { BundleFacts, Ending, EvalEvent, JudgeEvent } from '@touchstone/views';
import { cellDone } from '../bundle/event-file.js';
import { FILES } from '../bundle/files.js';
import type { Activity } from '../bundle/lock-bundle.js';
import type { Bundle } from '../bundle/open-bundle.js';
import { cellOf } from '../bundle/rows.js';
import { JudgeEvents, judgingEnd } from '../judging/judge-events.js';
import { answersPerGroup, promptsOf } from '../pack/load-pack.js';
import { buildScorecard } from '../scorecard/build-scorecard.js';
import { count } from '../scorecard/names.js';
import type { Scorecard } from '../scorecard/scorecard.js';
import { scorecardDocument } from '../scorecard/scorecard-document.js';
import { type Contents, look } from './bundle-reader.js';
import type { LastRun } from './last-run.js';

export interface Deriving {
  readonly folder: string;
  readonly contents: Contents;
  /** The run of this view's kind that is writing to the bundle. */
  readonly activity: Activity | undefined;
  /** A run that takes no lock, as the Python tool's, has written lately. */
  readonly mayBeRunning: boolean;
  readonly lastRun: LastRun;
  /** No row has been written since the event file's last run. */
  readonly isLatest: boolean;
}

export interface Derived {
  readonly events: readonly (EvalEvent | JudgeEvent)[];
  readonly facts: BundleFacts;
  readonly notice?: string;
}

export const NO_FACTS: BundleFacts = { next: [], scorecard: null };

const FILE_BEHIND = 'The run ended before it rewrote scorecard.md, so that file is older than what this page shows.';

/** The page lists the single verdicts itself. */
export const pageScorecard = (scorecard: Scorecard): BundleFacts['scorecard'] =>
  scorecard.judged ? scorecardDocument({ ...scorecard, verdicts: [] }, 'en') : null;

const evalCommand = (folder: string, config = 'eval.yaml'): string =>
  `touchstone eval --resume ${shellWord(folder)} --config ${shellWord(config)}`;

const judgeCommand = (folder: string, config?: string): string =>
  `touchstone judge --bundle ${shellWord(folder)}${config ? ` --judge-config ${shellWord(config)}` : ''}`;

function plannedAnswers({ manifest, pack: { pack } }: Bundle): number {
  return (manifest.models?.length ?? 0) * (manifest.variants ?? pack.prompt_variants).length * answersPerGroup(pack);
}

/** How judging stands, going by the rows alone. */
function endByRows(left: number, scorecard: Scorecard | undefined): Ending {
  if (left > 0) return { outcome: 'stopped', reason: `The run ended with ${count(left, 'verdict')} to go.` };
  if (!scorecard) return { outcome: 'finished' };
  const isUnasked = scorecard.masters.some(
    ({ scored, dimensions, missing }) =>
      scored > 0 &&
      dimensions.every(({ score }) => score === null) &&
      !missing.some(({ kind }) => kind === 'failed-report'),
  );
  return isUnasked
    ? { outcome: 'stopped', reason: 'The run ended before it had scored the dimensions.' }
    : judgingEnd(scorecard);
}

/** The events that a judging run would have written for the rows that the bundle has. */
export function deriveJudgeEvents({ folder, contents, activity, mayBeRunning, lastRun, isLatest }: Deriving): Derived {
  const { bundle, fault, responses, judgements } = contents;
  const prompts = bundle && promptsOf(bundle.pack.pack);
  const left = [...responses].filter(
    ([cell, row]) => !judgements.has(cell) && (prompts?.has(row.prompt_id) ?? true),
  ).length;
  const events: JudgeEvent[] = [];
  const run = new JudgeEvents({ total: judgements.size + left }, (event) => events.push(event));
  for (const judgement of judgements.values()) run.verdict(judgement);
  if (activity) return { events, facts: NO_FACTS };

  const scorecard = bundle && buildScorecard(bundle);
  const judged = scorecard?.judged ?? existsSync(join(folder, FILES.scores));
  const early = isLatest ? lastRun.earlyEnd() : undefined;
  const command = judgeCommand(folder, lastRun.start?.config);
  if (!judged && !early && judgements.size === 0) {
    return {
      events,
      facts: { state: 'waiting', reason: 'The bundle is not judged yet.', next: [command], scorecard: null },
    };
  }
  if (!judged && mayBeRunning) return { events, facts: NO_FACTS };

  if (scorecard?.judged) run.masters(scorecard);
  else if (!scorecard && isLatest) events.push(...lastRun.masters);
  // A run that was to replace the verdicts leaves them until its first reply.
  const scored = [...judgements.values()].filter(({ unscored }) => !unscored).length;
  const isUnreplaced = early && lastRun.end?.type === 'judge_done' && (lastRun.end.scored ?? scored) < scored;
  const ending = isUnreplaced
    ? { ...early, reason: `${early.reason} The bundle keeps its earlier verdicts, which are shown here.` }
    : (early ?? endByRows(left, scorecard));
  run.done(ending);

  const writtenAt = (name: string): number => look(join(folder, name)).mtimeMs;
  const fileAt = writtenAt(FILES.scorecard);
  const isFileBehind = judged && early && !isUnreplaced && fileAt > 0 && fileAt < writtenAt(FILES.judgements);
  const lacksAnswers =
    [...responses.values()].some(({ ok }) => !ok) || (bundle !== undefined && responses.size < plannedAnswers(bundle));
  const needsAnswers = lacksAnswers && !early && ending.outcome !== 'stopped';
  const steps = [...(needsAnswers ? [evalCommand(folder)] : []), isUnreplaced ? `${command} --rejudge` : command];
  return {
    events,
    facts: { next: ending.outcome === 'finished' ? [] : steps, scorecard: scorecard ? pageScorecard(scorecard) : null },
    notice: fault ? `The scorecard cannot be worked out. ${fault}` : isFileBehind ? FILE_BEHIND : undefined,
  };
}

/** The events that `eval` would have written for the answers that the bundle has. */
export function deriveEvalEvents({ folder, contents, activity, mayBeRunning, lastRun, isLatest }: Deriving): Derived {
  const { bundle, responses, cutOffs } = contents;
  const total = Math.max(responses.size, bundle ? plannedAnswers(bundle) : 0, lastRun.start?.total ?? 0);
  const concurrency = Number(bundle?.manifest.concurrency) || undefined;
  const events: EvalEvent[] = lastRun.preflight ? [lastRun.preflight] : [];
  const answers = [...responses.values()].map((row, i) => ({
    row,
    done: cellDone(i, cellOf(row), row, cutOffs.reasonFor(row)),
  }));
  // What failed before the present run began is about to be asked again.
  const since = activity?.since ?? 0;
  for (const { row, done } of answers) if (row.t_start < since) events.push(done);
  events.push({ ts: 0, type: 'run_start', total, concurrency, ...(since > 0 && { kept: 0 }) });
  for (const { row, done } of answers) if (row.t_start >= since) events.push(done);

  if (activity?.job === 'preflight') {
    const reason = `Asking ${activity.detail} one short question, to see that it answers.`;
    return { events, facts: { ...NO_FACTS, state: 'preflight', reason, last_reply_ts: since } };
  }
  // The Python tool writes its manifest at the end.
  if (activity || (mayBeRunning && !existsSync(join(folder, FILES.manifest)))) return { events, facts: NO_FACTS };
  const isWhole = answers.filter(({ row }) => row.ok).length === total;
  events.push({ ts: 0, type: 'run_done', ...(isLatest && !isWhole && lastRun.earlyEnd()) });
  return { events, facts: { ...NO_FACTS, next: isWhole ? [] : [evalCommand(folder, lastRun.start?.config)] } };
}
