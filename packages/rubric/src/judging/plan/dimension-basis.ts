import { z } from 'zod';
import type { Bundle } from '../../bundle/open-bundle.js';
import { groupId, type Judgement } from '../../bundle/rows.js';
import { sha256 } from '../../pack/load-pack.js';

const basisSchema = z.object({
  model: z.string(),
  variant: z.string(),
  verdicts_sha256: z.string(),
  /** Empty where the bundle does not say who judged. */
  judge: z.string(),
  /** Empty where the pack is known to have been another. */
  pack_digest: z.string(),
});

/** What a group's dimension scores were made from. `bundle.json` lists these under `dimension_basis`. */
export type Basis = z.output<typeof basisSchema>;

/** By `groupId`. */
export function recordedBases({ manifest }: Bundle): Map<string, Basis> {
  const bases = z.array(basisSchema).catch([]).parse(manifest.dimension_basis);
  return new Map(bases.map((basis) => [groupId(basis), basis]));
}

/** A hash of the scored verdicts, in whatever order they come. */
export function hashVerdicts(verdicts: readonly (Judgement | undefined)[]): string {
  const lines = verdicts.flatMap((one) =>
    one && !one.unscored ? [JSON.stringify([one.prompt_id, one.repeat, one.score, one.red_flag, one.rationale])] : [],
  );
  return sha256(lines.sort().join('\n'));
}
