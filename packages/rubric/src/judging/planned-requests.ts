import { type Redactor, SendCheckError } from '@touchstone/redact';
import type { Cell } from '../bundle/rows.js';
import type { JudgingPlan } from './plan-judging.js';
import { type JudgeRequest, verdictRequest } from './verdict-request.js';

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
