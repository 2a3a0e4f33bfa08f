import type { Response } from '../bundle/rows.js';
import { quantile } from '../statistics/summaries.js';
import type { Master } from './scorecard.js';

type Measurements = Pick<Master, 'answers' | 'failed' | 'reasoning_only' | 'answer_tokens_med' | 'power' | 'perf'>;

/** Counts a group's answers, and sums up the speed and memory of those that succeeded on a warm model. */
export function measure(responses: readonly Response[]): Measurements {
  const warm = responses.filter(({ ok, is_cold_start }) => ok && !is_cold_start);
  const at = (share: number, read: (row: Response) => number | null | undefined): number | null =>
    quantile(warm.map(read), share);
  const gigabytes = (megabytes: number | null): number | null => (megabytes === null ? null : megabytes / 1024);
  const sources = new Set(responses.map(({ power_source }) => power_source));
  return {
    answers: responses.length,
    failed: responses.filter(({ ok }) => !ok).length,
    reasoning_only: responses.filter(({ content_empty, reasoning_chars }) => content_empty && reasoning_chars).length,
    answer_tokens_med: at(0.5, (row) => row.completion_tokens),
    power: (['battery', 'ac'] as const).find((source) => sources.has(source)) ?? 'unknown',
    perf: {
      ttft_p50: at(0.5, (row) => row.ttft_s),
      ttft_p95: at(0.95, (row) => row.ttft_s),
      decode_med: at(0.5, (row) => row.decode_tps),
      e2e_med: at(0.5, (row) => row.e2e_s),
      total_throughput: at(0.5, (row) => (row.prompt_tokens + row.completion_tokens) / row.e2e_s),
      model_delta_gb: gigabytes(at(1, (row) => row.sys_used_delta_mb)),
      peak_ram_gb: gigabytes(at(1, (row) => row.sys_used_mb)),
    },
  };
}
