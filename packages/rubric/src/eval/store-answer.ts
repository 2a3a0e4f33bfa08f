import type { Bundle } from '../bundle/open-bundle.js';
import type { RowFile } from '../bundle/row-file.js';
import { cellId, type Group, groupId, type Response } from '../bundle/rows.js';
import type { Language } from '../scorecard/describe.js';
import { reportsOf } from '../scorecard/reports-of.js';
import { writeScorecard } from '../scorecard/write-scorecard.js';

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
export function storeAnswer(bundle: Bundle, row: Response, lang?: Language): void {
  const key = cellId(row);
  const wasScored = bundle.judgements.rows.get(key)?.unscored === false;
  if (row.ok || wasScored) removeReport(bundle, row, lang);
  remove(bundle.judgements, key);
  remove(bundle.notes, key);
  bundle.responses.append(row);
}
