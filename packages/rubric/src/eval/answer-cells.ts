import type { ChatAnswer } from '@touchstone/models';
import type { EvalEvent } from '@touchstone/views';
import { AT_MAX_TOKENS, CutOffs } from '../bundle/cut-offs.js';
import { cellDone, cellStart } from '../bundle/event-file.js';
import type { Bundle } from '../bundle/open-bundle.js';
import type { RowFile } from '../bundle/row-file.js';
import { cellId, type Group, groupId, type Response } from '../bundle/rows.js';
import { eachAtOnce } from '../judging/judge-calls.js';
import type { Language } from '../scorecard/describe.js';
import { reportsOf } from '../scorecard/reports-of.js';
import { writeScorecard } from '../scorecard/write-scorecard.js';
import type { Ask } from './asker.js';
import type { HostSampler } from './host/host-sampler.js';
import { type PlannedCell, responseRow } from './planned-cell.js';

function remove<Row extends object>(file: RowFile<Row>, key: string): void {
  if (file.rows.has(key)) file.rewrite([...file.rows].flatMap(([other, row]) => (other === key ? [] : [row])));
}

function removeReport(bundle: Bundle, { model, variant }: Group, lang?: Language): void {
  const [reports, key] = [reportsOf(bundle), groupId({ model, variant })];
  if (!reports.has(key)) return;
  // With no report left, readers recover the scores from scores.csv. An empty one stands in until that is rewritten.
  bundle.reports.rewrite(reports.set(key, { model, variant, dim_scores: {}, dim_rationales: {} }).values());
  writeScorecard(bundle, { lang });
  remove(bundle.reports, key);
}

/** Stores an answer. What rested on the earlier one goes first, so that no crash leaves an old score on a new answer. */
function storeAnswer(bundle: Bundle, row: Response, lang?: Language): void {
  const key = cellId(row);
  const wasScored = bundle.judgements.rows.get(key)?.unscored === false;
  if (row.ok || wasScored) removeReport(bundle, row, lang);
  remove(bundle.judgements, key);
  remove(bundle.notes, key);
  bundle.responses.append(row);
}

export interface Answering {
  readonly bundle: Bundle;
  readonly machine: string;
  readonly concurrency: number;
  readonly lang?: Language;
  readonly ask: Ask;
  readonly sampler: HostSampler;
  /** Ends the requests under way. It is also aborted from here, when an answer cannot be stored. */
  readonly stop: AbortController;
  readonly emit: (event: EvalEvent) => void;
  readonly warn: (message: string) => void;
}

function cutOffReason({ prompt }: PlannedCell, { error, finishReason }: ChatAnswer): string | undefined {
  if (error) return undefined;
  if (finishReason === 'content_filter') return "The server's content filter stopped the answer.";
  if (finishReason !== 'length') return undefined;
  return prompt.max_tokens ? AT_MAX_TOKENS : "The answer was cut off at the server's limit.";
}

/** What is amiss with an answer that counts as given, and has no place in its row. */
function caveats({ cell, prompt }: PlannedCell, answer: ChatAnswer, cutOff?: string): string[] {
  if (answer.error) return [];
  const which = `${cell.model} on ${prompt.id}`;
  return [
    cutOff && `${which}: ${cutOff.replace(/^T/, 't')}`,
    answer.text.trim() === '' && `${which}: the answer is empty.`,
    answer.promptTruncated && `${which}: the server seems to have read only part of the prompt; enlarge its context.`,
    !answer.completionTokens &&
      answer.text !== '' &&
      `${cell.model} reports no usage, so its token counts and rates are unknown.`,
  ].filter((caveat) => typeof caveat === 'string');
}

/** Replays the cells that have a good answer, asks the others, and stores each answer as it ends. */
export async function answerCells(planned: readonly PlannedCell[], answering: Answering): Promise<void> {
  const { bundle, machine, concurrency, ask, sampler, stop, emit, warn } = answering;
  const cutOffs = new CutOffs(bundle.folder, bundle);
  const pending: PlannedCell[] = [];
  for (const one of planned) {
    const row = bundle.responses.rows.get(cellId(one.cell));
    if (row?.ok) emit(cellDone(one.index, one.cell, row, cutOffs.reasonFor(row)));
    else pending.push(one);
  }

  await eachAtOnce(pending, concurrency, stop, async (one) => {
    const { candidate, system, prompt } = one;
    emit(cellStart(one.index, one.cell, prompt.category));
    const answer = await ask(candidate, { system, user: prompt.prompt, maxTokens: prompt.max_tokens });
    if (answer.error?.kind === 'aborted') return;
    const host = sampler.since(answer.startedAt);
    const row = responseRow(one, answer, { pack: bundle.pack.pack, machine, coldStart: one === pending[0], host });
    const cutOff = cutOffReason(one, answer);
    if (cutOff) cutOffs.add(row, cutOff);
    storeAnswer(bundle, row, answering.lang);
    emit(cellDone(one.index, one.cell, row, cutOffs.reasonFor(row)));
    for (const caveat of caveats(one, answer, cutOff)) warn(caveat);
  });

  const { rows } = bundle.responses;
  const order = new Set([...planned.map(({ cell }) => cellId(cell)), ...rows.keys()]);
  bundle.responses.rewrite([...order].flatMap((key) => rows.get(key) ?? []));
}
