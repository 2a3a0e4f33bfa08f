import { fixed } from '@touchstone/views';
import { stringify } from 'csv-stringify/sync';
import { groupId, type Report } from '../bundle/rows.js';
import { own } from './group-rows.js';
import { guardCell } from './reports-of.js';
import type { Master, Scorecard } from './scorecard.js';

const COLUMNS = [
  ...['chip', 'ram_gb', 'pack', 'pack_version', 'model', 'quant', 'variant'],
  ...['ttft_p50', 'decode_med', 'e2e_med', 'peak_ram_gb', 'model_delta_gb', 'power'],
  ...['metric_type', 'metric', 'weight', 'score'],
];

/** As Python prints a float rounded to two decimals: `12.0`, `0.31`. */
function measurement(value: number | null): string {
  return value === null ? '' : fixed(value, 2).replace(/(\.\d)0$/, '$1');
}

function metrics({ pack }: Scorecard, master: Master, recovered: Report | undefined): unknown[][] {
  // Scores that are withheld for an outdated answer hold again if it is restored, so their only copy stays.
  const dimensions = master.dimensions.map(({ id, score }) => ({
    id,
    score: score ?? own(recovered?.dim_scores, id) ?? null,
  }));
  // With another pack given, this file may be the only home of scores that the pack does not know.
  const foreign = Object.entries(recovered?.dim_scores ?? {}).filter(([id]) => !dimensions.some((it) => it.id === id));
  if (foreign.length === 0 && dimensions.every(({ score }) => score === null)) return [['none', '', '', '']];
  return [
    ...dimensions.map(({ id, score }, index) => ['dimension', guardCell(id), pack.dimensions[index]?.weight, score]),
    ...foreign.map(([id, score]) => ['dimension', guardCell(id), '', score]),
  ];
}

/** The text of `scores.csv`. `recovered` holds the reports that were read from the file it replaces. */
export function scoresCsv(scorecard: Scorecard, recovered?: ReadonlyMap<string, Report>): string {
  const { host, pack } = scorecard;
  const rows = scorecard.masters.flatMap((master) => {
    const { model, quant, variant, perf, power } = master;
    const lead = [
      ...[host.chip, host.ram_gb, pack.id].map(guardCell),
      pack.version,
      ...[model, quant, variant].map(guardCell),
      ...[perf.ttft_p50, perf.decode_med, perf.e2e_med, perf.peak_ram_gb, perf.model_delta_gb].map(measurement),
      power === 'battery' ? 'battery' : 'ac',
    ];
    return metrics(scorecard, master, recovered?.get(groupId(master))).map((metric) => [...lead, ...metric]);
  });
  return stringify([COLUMNS, ...rows], { record_delimiter: 'windows', quoted_match: /[\r\n]/ });
}
