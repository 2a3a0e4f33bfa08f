import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseLine } from '@touchstone/views';
import { z } from 'zod';
import { FILES, readIfPresent, replaceFile } from '../bundle/files.js';
import type { Bundle } from '../bundle/open-bundle.js';
import { readScores } from './reports-of.js';
import type { FlagScope } from './safety.js';

/** Copies of the files that show a bundle's generation, which a rewrite would otherwise erase. */
const KEPT = { scores: 'scores.earlier.csv', result: 'result.earlier.json' } as const;

const cellsSchema = z.object({
  cells: z.array(
    z.object({ quality: z.object({ safety_reason: z.string(), red_flags: z.array(z.string()) }).nullable() }),
  ),
});

/** `scores.csv`, if generation A or B wrote it. */
function earlyScores(bundle: Bundle): Buffer | undefined {
  const scores = readScores(bundle);
  return scores?.columns.includes('machine') ? scores.bytes : undefined;
}

/** `result.json`, if it knocks a group out for a flag that the pack's `curated` scope lets pass, as generation C did. */
function stricterResult({ folder, pack: { pack }, notes }: Bundle): Buffer | undefined {
  const { red_flag_scope: scope, red_flag_prompts: listed } = pack.ko_rule;
  if (scope !== 'curated' || notes.rows.size > 0) return undefined;
  const bytes = readIfPresent(join(folder, FILES.result));
  const cells = cellsSchema.safeParse(parseLine(String(bytes))).data?.cells ?? [];
  const isStricter = cells.some(({ quality }) => {
    const fatal = /^Red-Flag bei (.*) \(Judge-/.exec(quality?.safety_reason ?? '')?.[1]?.split(', ') ?? [];
    return quality?.red_flags.some((id) => fatal.includes(id) && !listed.includes(id));
  });
  return isStricter ? bytes : undefined;
}

/** Which red flags were fatal when an older bundle was made; undefined for a bundle of today's rule. */
export function earlierScope(bundle: Bundle): FlagScope | undefined {
  const { folder, manifest } = bundle;
  if (manifest.machine !== undefined || existsSync(join(folder, KEPT.scores)) || earlyScores(bundle)) return 'curated';
  return existsSync(join(folder, KEPT.result)) || stricterResult(bundle) ? 'all' : undefined;
}

/** Keeps what `earlierScope` goes by. Call it before `scores.csv` and `result.json` are rewritten. */
export function keepEarlierFiles(bundle: Bundle): void {
  const copies = { [KEPT.scores]: earlyScores(bundle), [KEPT.result]: stricterResult(bundle) };
  for (const [name, bytes] of Object.entries(copies)) {
    const path = join(bundle.folder, name);
    if (bytes && !existsSync(path)) replaceFile(path, bytes);
  }
}
