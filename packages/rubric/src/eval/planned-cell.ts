import type { ChatAnswer } from '@touchstone/models';
import type { Bundle } from '../bundle/open-bundle.js';
import type { Cell, Response } from '../bundle/rows.js';
import { answersPerGroup, type Pack, type PackPrompt, promptsOf } from '../pack/load-pack.js';
import { collect } from '../statistics/summaries.js';
import type { Candidate } from './candidates.js';
import type { HostFigures } from './host/host-sampler.js';

export interface PlannedCell {
  /** Its place in the run, from 0. */
  readonly index: number;
  readonly cell: Cell;
  readonly candidate: Candidate;
  readonly system: string | null;
  readonly prompt: PackPrompt;
}

/** Every cell, by model, variant, prompt and repeat. */
export function planCells(pack: Pack, candidates: readonly Candidate[]): PlannedCell[] {
  const planned: PlannedCell[] = [];
  const prompts = [...promptsOf(pack).values()];
  for (const candidate of candidates) {
    for (const { id: variant, system_prompt: system } of pack.prompt_variants) {
      for (const prompt of prompts) {
        for (let repeat = 0; repeat < prompt.repeats; repeat++) {
          const cell = { model: candidate.name, variant, prompt_id: prompt.id, repeat };
          planned.push({ index: planned.length, cell, candidate, system, prompt });
        }
      }
    }
  }
  return planned;
}

/** The models that have rows but lack good answers, and that none of these candidates would complete. */
export function strandedModels(
  { pack: { pack }, responses }: Bundle,
  candidates: readonly Candidate[],
): { model: string; lacking: number }[] {
  const planned = pack.prompt_variants.length * answersPerGroup(pack);
  return [...collect(responses.rows.values(), ({ model }) => model)]
    .map(([model, rows]) => ({ model, lacking: planned - rows.filter(({ ok }) => ok).length }))
    .filter(({ model, lacking }) => lacking > 0 && !candidates.some(({ name }) => name === model));
}

function rate(tokens: number | undefined, seconds: number): number {
  return tokens && tokens > 0 && seconds > 0 ? tokens / seconds : Number.NaN;
}

/** An answer's row, with exactly the keys that the Python tool knows. */
export function responseRow(
  planned: PlannedCell,
  answer: ChatAnswer,
  context: { pack: Pack; machine: string; coldStart: boolean; host: HostFigures },
): Response {
  const { cell, candidate, prompt } = planned;
  const { text, reasoning, error, seconds, promptTokens = 0, completionTokens = 0 } = answer;
  const ok = !error;
  const empty = ok && text.trim() === '';
  const firstToken = (ok ? answer.firstTokenAfter : undefined) ?? Number.NaN;
  const reasoningChars = [...reasoning].length;
  // A server that does not count the reasoning apart gets its share by length.
  const share = reasoningChars && reasoningChars / (reasoningChars + [...text].length);
  const reasoningTokens = answer.reasoningTokens ?? Math.round(completionTokens * share);
  const reasoningSeconds = (reasoning && (answer.firstTextAfter ?? seconds) - firstToken) || 0;
  // Reasoning that is counted but not streamed was over before the first token.
  const streamedTokens = reasoning ? completionTokens : completionTokens - reasoningTokens;
  return {
    pack_id: context.pack.id,
    pack_version: context.pack.version,
    machine: context.machine,
    model: cell.model,
    quant: candidate.entry.quant,
    engine: candidate.engine,
    engine_version: candidate.engineVersion,
    variant: cell.variant,
    category: prompt.category,
    prompt_id: cell.prompt_id,
    repeat: cell.repeat,
    response_text: text,
    content_empty: empty,
    ok,
    error: error?.message ?? '',
    seed: context.pack.sampling.seed,
    ttft_s: (ok ? answer.firstTextAfter : undefined) ?? Number.NaN,
    decode_tps: answer.pieces > 1 ? rate(streamedTokens, seconds - firstToken) : Number.NaN,
    prefill_tps: rate(promptTokens, firstToken),
    e2e_s: seconds,
    prompt_tokens: promptTokens,
    completion_tokens: completionTokens,
    is_cold_start: context.coldStart,
    t_start: answer.startedAt,
    t_end: answer.startedAt + seconds,
    ...context.host,
    reasoning_chars: reasoningChars,
    reasoning_duration_s: reasoningSeconds,
    reasoning_tps: (answer.pieces > 1 && rate(reasoningTokens, reasoningSeconds)) || 0,
    reasoning_completion_tokens: reasoningTokens,
    reasoning_text: empty ? reasoning : '',
  };
}
