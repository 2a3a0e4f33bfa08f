import { costOf, estimateTokens, type Model } from '@touchstone/models';
import { dimensionTokens } from './dimension-request.js';
import { VERDICT_INSTRUCTIONS } from './instructions.js';
import type { JudgingPlan } from './plan-judging.js';
import { verdictPieces } from './verdict-request.js';

/** A rationale of a few sentences, with what surrounds it. */
const RATIONALE_TOKENS = 150;

export interface JudgingEstimate {
  readonly verdictCalls: number;
  readonly dimensionCalls: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Null when the model has no price. */
  readonly costUsd: number | null;
}

/** What a plan should cost, without retries or thinking. */
export function estimateJudging(plan: JudgingPlan, model: Pick<Model, 'price' | 'contextTokens'>): JudgingEstimate {
  const { pack } = plan.bundle.pack;
  const due = plan.groups.filter((group) => group.due);
  const { fixed, room } = dimensionTokens(pack, model.contextTokens);
  const inputs = [
    ...plan.pending.map((answer) =>
      estimateTokens(verdictPieces(pack, answer).reduce((all, { text }) => all + text, VERDICT_INSTRUCTIONS)),
    ),
    ...due.map(({ answers }) => fixed + Math.min(room, answers.length * RATIONALE_TOKENS)),
  ];
  const usage = {
    inputTokens: Math.ceil(inputs.reduce((sum, tokens) => sum + tokens, 0)),
    outputTokens: (plan.pending.length + due.length * pack.dimensions.length) * RATIONALE_TOKENS,
  };
  return {
    verdictCalls: plan.pending.length,
    dimensionCalls: due.length,
    ...usage,
    costUsd: costOf(model.price, usage),
  };
}
