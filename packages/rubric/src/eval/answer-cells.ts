import type { ChatAnswer } from '@touchstone/models';
import type { EvalEvent } from '@touchstone/views';
import type { Bundle } from '../bundle/open-bundle.js';
import { cellId, type Response } from '../bundle/rows.js';
import type { Language } from '../scorecard/describe.js';
import type { Ask } from './asker.js';
import type { HostSampler } from './host/host-sampler.js';
import type { PlannedCell } from './plan-cells.js';
import { responseRow } from './response-row.js';
import { storeAnswer } from './store-answer.js';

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

export const now = (): number => Date.now() / 1000;

function cellStart({ index, cell, prompt }: PlannedCell): EvalEvent {
  return { ts: now(), type: 'cell_start', i: index, ...cell, category: prompt.category };
}

function cellDone({ index, cell }: PlannedCell, row: Response): EvalEvent {
  const { ok, ttft_s, e2e_s, decode_tps, completion_tokens, content_empty, error, reasoning_chars = 0 } = row;
  const outcome = { ok, ttft_s, e2e_s, decode_tps, completion_tokens, content_empty, error, reasoning_chars };
  return { ts: now(), type: 'cell_done', i: index, ...cell, ...outcome };
}

/** What is amiss with an answer that counts as given, and has no place in its row. */
function caveats({ cell, prompt }: PlannedCell, answer: ChatAnswer): string[] {
  if (answer.error) return [];
  const which = `${cell.model} on ${prompt.id}`;
  const limit = prompt.max_tokens ? "the prompt's max_tokens" : "the server's limit";
  return [
    answer.finishReason === 'length' && `${which}: the answer was cut off at ${limit}.`,
    answer.finishReason === 'content_filter' && `${which}: the server's content filter stopped the answer.`,
    answer.promptTruncated && `${which}: the server seems to have read only part of the prompt; enlarge its context.`,
    !answer.completionTokens &&
      answer.text !== '' &&
      `${cell.model} reports no usage, so its token counts and rates are unknown.`,
  ].filter((caveat) => typeof caveat === 'string');
}

/** Replays the cells that have a good answer, asks the others, and stores each answer as it ends. */
export async function answerCells(planned: readonly PlannedCell[], answering: Answering): Promise<void> {
  const { bundle, machine, concurrency, ask, sampler, stop, emit, warn } = answering;
  const pending: PlannedCell[] = [];
  for (const one of planned) {
    const row = bundle.responses.rows.get(cellId(one.cell));
    if (row?.ok) emit(cellDone(one, row));
    else pending.push(one);
  }

  const queue = pending.values();
  async function work(): Promise<void> {
    for (const one of queue) {
      if (stop.signal.aborted) return;
      const { candidate, system, prompt } = one;
      emit(cellStart(one));
      const answer = await ask(candidate, { system, user: prompt.prompt, maxTokens: prompt.max_tokens });
      if (answer.error?.kind === 'aborted') return;
      const host = sampler.since(answer.startedAt);
      const row = responseRow(one, answer, { pack: bundle.pack.pack, machine, coldStart: one === pending[0], host });
      storeAnswer(bundle, row, answering.lang);
      emit(cellDone(one, row));
      for (const caveat of caveats(one, answer)) warn(caveat);
    }
  }
  const failures: unknown[] = [];
  const fail = (error: unknown): void => {
    failures.push(error);
    stop.abort();
  };
  await Promise.all(Array.from({ length: Math.min(concurrency, pending.length) }, () => work().catch(fail)));
  if (failures.length > 0) throw failures[0];

  const { rows } = bundle.responses;
  const order = new Set([...planned.map(({ cell }) => cellId(cell)), ...rows.keys()]);
  bundle.responses.rewrite([...order].flatMap((key) => rows.get(key) ?? []));
}
