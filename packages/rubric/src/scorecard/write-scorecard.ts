import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseLine } from '@touchstone/views';
import { z } from 'zod';
import { FILES, readIfPresent, replaceFile, writing } from '../bundle/files.js';
import type { Bundle } from '../bundle/open-bundle.js';
import { byCodePoint } from '../statistics/summaries.js';
import { buildScorecard } from './build-scorecard.js';
import { describeSafety, type Language, WORDS } from './describe.js';
import { keepEarlierFiles } from './earlier-rule.js';
import { readScores } from './reports-of.js';
import type { Master, Scorecard } from './scorecard.js';
import { scorecardMarkdown } from './scorecard-markdown.js';
import { scoresCsv } from './scores-csv.js';

const part = z.record(z.string(), z.unknown()).catch({});
const previousSchema = z.object({ provenance: part, judge: part }).catch({ provenance: {}, judge: {} });

function quality(master: Master): object | null {
  const scores = master.dimensions.flatMap(({ id, score }) => (score === null ? [] : [[id, score]]));
  if (scores.length === 0) return null;
  return {
    dim_scores: Object.fromEntries(scores),
    pct: master.pct,
    rubric_level: master.level && WORDS.de[master.level],
    safety_passed: master.safety_passed,
    safety_reason: describeSafety(master, 'de'),
    red_flags: master.red_flags,
  };
}

/** The text of `result.json`, in the Python tool's shape and words. What only the present file knows is carried over. */
function resultJson({ folder, manifest, responses, pack: { pack } }: Bundle, scorecard: Scorecard): string {
  const previous = previousSchema.parse(parseLine(String(readIfPresent(join(folder, FILES.result)))));
  const [first] = responses.rows.values();
  const { host, judges, judged, masters } = scorecard;
  const model = judges.join(', ') || previous.judge.model;
  const sameJudge = previous.judge.model === model ? previous.judge : {};
  const judge = {
    model,
    version: sameJudge.version ?? null,
    temperature: manifest.judge?.temperature ?? sameJudge.temperature ?? null,
    seed: sameJudge.seed ?? null,
  };
  const result = {
    schema_version: 1,
    provenance: {
      chip: host.chip || (previous.provenance.chip ?? ''),
      ram_gb: Number.parseFloat(host.ram_gb) || (previous.provenance.ram_gb ?? 0),
      os: previous.provenance.os || host.os,
      engine: first?.engine ?? '',
      engine_version: first?.engine_version ?? '',
      runtime: previous.provenance.runtime ?? null,
      seed: manifest.sampling?.seed ?? pack.sampling.seed,
      temperature: manifest.sampling?.temperature ?? pack.sampling.temperature,
      pack_id: pack.id,
      pack_version: pack.version,
      date: scorecard.date || (previous.provenance.date ?? ''),
    },
    judge: judged && model ? judge : null,
    cells: masters
      .toSorted((a, b) => byCodePoint(a.model, b.model) || byCodePoint(a.variant, b.variant))
      .map((master) => {
        const { model, variant, quant, answer_tokens_med, perf } = master;
        return { model, variant, quant, answer_tokens_med, perf, quality: quality(master) };
      }),
  };
  return `${JSON.stringify(result, null, 2)}\n`;
}

/** Lets the monitor work the scorecard out under the same pack as the files. */
function recordPack({ folder, pack, hasOwnPack }: Bundle): void {
  const path = join(folder, FILES.scorecardPack);
  const content = hasOwnPack ? undefined : readIfPresent(pack.path);
  if (content) replaceFile(path, content);
  else writing(path, () => rmSync(path, { force: true }));
}

/** Writes `scorecard.md`, `result.json` and, once the bundle is judged, `scores.csv`. The caller holds the lock. */
export function writeScorecard(bundle: Bundle, { lang = 'en' }: { readonly lang?: Language } = {}): Scorecard {
  const { folder } = bundle;
  const scorecard = buildScorecard(bundle);
  const previous = readScores(bundle);
  keepEarlierFiles(bundle);
  if (previous?.unreadable) {
    const aside = join(folder, 'scores.unreadable.txt');
    writing(aside, () => appendFileSync(aside, previous.bytes, { flush: true }));
  }
  recordPack(bundle);
  replaceFile(join(folder, FILES.scorecard), scorecardMarkdown(scorecard, lang));
  replaceFile(join(folder, FILES.result), resultJson(bundle, scorecard));
  // Last, since its presence marks the bundle as judged.
  if (scorecard.judged) {
    const recovered = bundle.reports.rows.size === 0 ? previous?.reports : undefined;
    replaceFile(join(folder, FILES.scores), scoresCsv(scorecard, recovered));
  }
  return scorecard;
}
