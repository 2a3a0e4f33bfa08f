import type { ReplayCounts } from '@touchstone/models';
import { count, number } from './format.js';
import { remark } from './terminal.js';

/** Says how a run with `--record` or `--replay` was answered. */
export function remarkOnReplay(counts: ReplayCounts | undefined): void {
  if (!counts) return;
  const { replayed, paid, missed, missedByStage, damaged } = counts;
  for (const path of damaged) remark(`The recording ${path} is damaged, and was not used.`);
  const stages = Object.entries(missedByStage).map(([stage, misses]) => `${number(misses)} ${stage}`);
  const misses = missed > 0 ? `, ${number(missed)} missed (${stages.join(', ')})` : '';
  remark(`Recordings: ${count(replayed, 'call')} replayed, ${number(paid)} paid for${misses}.`);
}
