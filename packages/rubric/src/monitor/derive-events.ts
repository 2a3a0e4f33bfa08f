import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { EvalEvent, JudgeEvent } from '@touchstone/views';
import { cellDone, cellStart } from '../bundle/event-file.js';
import { FILES } from '../bundle/files.js';
import { readManifest } from '../bundle/manifest.js';
import { type Bundle, openBundle } from '../bundle/open-bundle.js';
import { RowFile } from '../bundle/row-file.js';
import { cellId, cellOf, type Judgement, judgementSchema, type Response, responseSchema } from '../bundle/rows.js';
import { JudgeEvents } from '../judging/judge-events.js';
import { answersPerGroup } from '../pack/load-pack.js';
import { buildScorecard } from '../scorecard/build-scorecard.js';

export interface Deriving {
  readonly folder: string;
  readonly packPath?: string;
  /** A run is writing to the bundle. */
  readonly inUse: boolean;
}

export interface Derived {
  readonly events: readonly (EvalEvent | JudgeEvent)[];
  readonly notice?: string;
}

/** The rows can be shown even if the pack has gone. */
function tryOpen({ folder, packPath }: Deriving): { bundle?: Bundle; fault?: string } {
  try {
    return { bundle: openBundle(folder, { packPath }) };
  } catch (error) {
    return { fault: (error as Error).message };
  }
}

function responsesOf(folder: string, bundle: Bundle | undefined): Map<string, Response> {
  return (bundle?.responses ?? new RowFile<Response>(join(folder, FILES.responses), responseSchema, cellId)).rows;
}

/** The events that a judging run would have written for the rows that the bundle has. */
export function deriveJudgeEvents(deriving: Deriving): Derived {
  const { folder, inUse } = deriving;
  const { bundle, fault } = tryOpen(deriving);
  const responses = responsesOf(folder, bundle);
  const { rows } =
    bundle?.judgements ?? new RowFile<Judgement>(join(folder, FILES.judgements), judgementSchema, cellId);
  const events: JudgeEvent[] = [];
  const run = new JudgeEvents({ total: responses.size }, (event) => events.push(event));
  for (const [cell, judgement] of rows) if (responses.has(cell)) run.verdict(judgement);
  if (inUse) return { events };
  const scorecard = bundle && buildScorecard(bundle);
  if (!(scorecard?.judged ?? existsSync(join(folder, FILES.scores)))) return { events };
  if (scorecard) run.masters(scorecard);
  run.done();
  return { events, notice: fault && `The master scorecard cannot be worked out. ${fault}` };
}

function plannedAnswers({ manifest, pack: { pack } }: Bundle): number {
  return (manifest.models?.length ?? 0) * (manifest.variants ?? pack.prompt_variants).length * answersPerGroup(pack);
}

/** The events that `eval` would have written for the answers that the bundle has. */
export function deriveEvalEvents(deriving: Deriving): Derived {
  const { folder, inUse } = deriving;
  const { bundle } = tryOpen(deriving);
  const responses = [...responsesOf(folder, bundle).values()];
  const total = Math.max(responses.length, bundle ? plannedAnswers(bundle) : 0);
  const concurrency = Number((bundle?.manifest ?? readManifest(folder)).concurrency) || undefined;
  const events: EvalEvent[] = [{ ts: 0, type: 'run_start', total, concurrency }];
  for (const [i, row] of responses.entries()) {
    events.push(cellStart(i, cellOf(row), row.category), cellDone(i, cellOf(row), row));
  }
  // The Python tool takes no lock, and writes its manifest at the end.
  if (!inUse && existsSync(join(folder, FILES.manifest))) events.push({ ts: 0, type: 'run_done' });
  return { events };
}
