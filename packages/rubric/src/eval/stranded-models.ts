import type { Bundle } from '../bundle/open-bundle.js';
import { promptsOf } from '../pack/pack-schema.js';
import { collect, sum } from '../statistics/summaries.js';
import type { Candidate } from './candidates.js';

/** The models that have rows but lack good answers, and that none of these candidates would complete. */
export function strandedModels(
  { pack: { pack }, responses }: Bundle,
  candidates: readonly Candidate[],
): { model: string; lacking: number }[] {
  const planned = pack.prompt_variants.length * sum([...promptsOf(pack).values()].map(({ repeats }) => repeats));
  return [...collect(responses.rows.values(), ({ model }) => model)]
    .map(([model, rows]) => ({ model, lacking: planned - rows.filter(({ ok }) => ok).length }))
    .filter(({ model, lacking }) => lacking > 0 && !candidates.some(({ name }) => name === model));
}
