import type { Bundle } from '../bundle/open-bundle.js';
import type { Cell } from '../bundle/rows.js';
import { answersPerGroup, type Pack, type PackPrompt, promptsOf } from '../pack/load-pack.js';
import { collect } from '../statistics/summaries.js';
import type { Candidate } from './candidates.js';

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
