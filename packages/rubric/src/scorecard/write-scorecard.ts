import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { FILES, replaceFile, writing } from '../bundle/files.js';
import type { Bundle } from '../bundle/open-bundle.js';
import { buildScorecard } from './build-scorecard.js';
import type { Language } from './describe.js';
import { keepEarlierFiles } from './earlier-rule.js';
import { readScores } from './reports-of.js';
import { resultJson } from './result-json.js';
import type { Scorecard } from './scorecard.js';
import { scorecardMarkdown } from './scorecard-markdown.js';
import { scoresCsv } from './scores-csv.js';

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
  replaceFile(join(folder, FILES.scorecard), scorecardMarkdown(scorecard, lang));
  replaceFile(join(folder, FILES.result), resultJson(bundle, scorecard));
  // Last, since its presence marks the bundle as judged.
  if (scorecard.judged) {
    const recovered = bundle.reports.rows.size === 0 ? previous?.reports : undefined;
    replaceFile(join(folder, FILES.scores), scoresCsv(scorecard, recovered));
  }
  return scorecard;
}
