import { costOf, estimateTokens, type Model } from '@touchstone/models';
import { type Redactor, SendCheckError } from '@touchstone/redact';
import type { Cell } from '../../bundle/rows.js';
import { dimensionTokens } from '../requests/dimension-request.js';
import { VERDICT_INSTRUCTIONS } from '../requests/instructions.js';
import { type JudgeRequest, verdictPieces, verdictRequest } from '../requests/verdict-request.js';
import type { JudgingPlan } from './plan-judging.js';

/** The messages for one answer, or the reason that the send check would hold them back. */
export type PlannedRequest = Cell & (JudgeRequest | { readonly withheld: string });

/** The `verdict` requests that a plan would send. Those for dimensions depend on the replies. */
export function* plannedRequests({ bundle, pending }: JudgingPlan, redactor: Redactor): Generator<PlannedRequest> {
  for (const answer of pending) {
    const { model, variant, prompt_id, repeat } = answer.response;
    try {
      const { system, user, masked } = verdictRequest(bundle.pack.pack, answer, redactor);
      yield { model, variant, prompt_id, repeat, system: redactor.redact(system), user, masked };
    } catch (error) {
      if (!(error instanceof SendCheckError)) throw error;
      yield { model, variant, prompt_id, repeat, withheld: error.message };
    }
  }
}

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
