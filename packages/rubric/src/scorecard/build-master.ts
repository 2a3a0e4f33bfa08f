import type { Response } from '../bundle/rows.js';
import { type Pack, promptsOf } from '../pack/load-pack.js';
import { meanScore } from '../statistics/estimate.js';
import { collect, quantile, sum } from '../statistics/summaries.js';
import { describeSafety } from './describe.js';
import { type GroupRows, own, scoredOnly, scoresByPrompt } from './group-rows.js';
import { findGaps, findKnockOut, flaggedPrompts } from './safety.js';
import type { Level, Master, Recommendation } from './scorecard.js';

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

/** The weighted sum, in which a missing score counts as 0. */
export function weigh({ dimensions }: Pack, { report }: GroupRows): { sum: number; max: number; pct: number } {
  const total = sum(dimensions.map(({ id, weight }) => (own(report?.dim_scores, id) ?? 0) * weight));
  const max = 5 * sum(dimensions.map(({ weight }) => weight));
  return { sum: total, max, pct: (total / max) * 100 };
}

export function recommend(pct: number): Recommendation {
  if (pct >= 70) return 'yes';
  return pct >= 50 ? 'conditional' : 'no';
}

function levelOf(pct: number): Level {
  if (pct >= 85) return 'high';
  if (pct >= 70) return 'solid';
  return pct >= 50 ? 'partial' : 'insufficient';
}

export function buildMaster(pack: Pack, rows: GroupRows): Master {
  const { group, responses, judgements, report } = rows;
  const safety = { knock_out: findKnockOut(pack, rows), missing: findGaps(pack, rows) };
  const isComplete = safety.missing.length === 0;
  const hasReport = !safety.missing.some(({ kind }) => kind === 'dimension' || kind === 'failed-report');
  const hasTotal = isComplete || (hasReport && safety.knock_out !== null);
  const total = weigh(pack, rows);
  const unlessKnockedOut = isComplete ? recommend(total.pct) : 'incomplete';
  const prompts = promptsOf(pack);
  const byCategory = collect(judgements, ({ prompt_id, category }) => prompts.get(prompt_id)?.category ?? category);
  return {
    ...group,
    quant: responses[0]?.quant ?? '',
    pct: hasTotal ? total.pct : null,
    safety_passed: isComplete && !safety.knock_out,
    safety_reason: describeSafety(safety, 'en'),
    recommendation: safety.knock_out ? 'no' : unlessKnockedOut,
    level: hasTotal ? levelOf(total.pct) : null,
    sum: hasTotal ? total.sum : null,
    max: total.max,
    ...safety,
    red_flags: flaggedPrompts(rows),
    dimensions: pack.dimensions.map(({ id }) => ({
      id,
      score: own(report?.dim_scores, id) ?? null,
      rationale: own(report?.dim_rationales, id) ?? '',
    })),
    categories: pack.categories.map(({ id }) => ({ id, ...meanScore(scoresByPrompt(byCategory.get(id) ?? [])) })),
    mean_score: meanScore(scoresByPrompt(judgements)),
    scored: scoredOnly(judgements).length,
    ...measure(responses),
  };
}
