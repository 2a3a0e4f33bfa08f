import type { Redactor } from '@touchstone/redact';
import type { Staged } from './apply/receipt.js';
import { stageChecks } from './apply/stage-checks.js';
import { stageInstruction } from './apply/stage-instruction.js';
import { type StageOptions, stageRemedy } from './apply/stage-remedy.js';
import { type Backtest, type BacktestOptions, backtest } from './backtest/backtest.js';
import type { Remedy } from './derive/choose-remedy.js';
import { asCheck, CheckedGuard } from './guard/as-check.js';
import type { GuardRule } from './guard/guard-rule.js';
import { offeredChecks, type Proposal, summariseProposal } from './propose/proposal.js';

/** What `fix` would write: a model's proposal, or else what code can derive from the findings. */
export interface Offer extends Pick<Remedy, 'kind' | 'summary'> {
  /** Whether it has something to add to a fix that was applied at this time. */
  follows(appliedAt: string): boolean;
  stage(options: StageOptions & { readonly shared: readonly string[] }): Staged;
  backtest(options: BacktestOptions): Promise<Backtest | undefined>;
}

/** `times` are those of the incidents. A fix stands until one after it calls for a hook that it lacks. */
export function derivedOffer(remedy: Remedy, times: readonly string[]): Offer {
  return {
    kind: remedy.kind,
    summary: remedy.summary,
    follows: (appliedAt) => 'rules' in remedy && times.some((at) => at > appliedAt),
    stage: (options) => stageRemedy(remedy, options),
    backtest: async (options) => ('rules' in remedy ? backtest(remedy.rules, options) : undefined),
  };
}

/** The same for agents that run no guards. The rules become checks, and are tested as those. */
export function asChecks(offer: Offer, rules: readonly GuardRule[], script: string): Offer {
  const checks = rules.map(asCheck);
  return {
    ...offer,
    stage: ({ files, agents, shared }) => stageChecks(checks, { files, agents, script, shared }),
    backtest: (options) => backtest(rules, { ...options, guardAt: (place) => new CheckedGuard(rules, place) }),
  };
}

/** Undefined if nothing of the proposal has earned its place. `script` is the text of the checks' hook. */
export function proposedOffer(proposal: Proposal, script: string): Offer | undefined {
  const { instruction, proposedAt } = proposal;
  const checks = offeredChecks(proposal);
  const summary = summariseProposal(proposal);
  if (!summary) return undefined;
  return {
    ...summary,
    follows: (appliedAt) => proposedAt > appliedAt,
    stage({ files, agents, shared }) {
      const parts: Staged[] = [
        ...(checks.length > 0 ? [stageChecks(checks, { files, agents, script, shared })] : []),
        ...(instruction ? [stageInstruction(instruction, { files, agents })] : []),
      ];
      return { additions: parts.flatMap((part) => part.additions), notes: parts.flatMap((part) => part.notes) };
    },
    backtest: async () => proposal.backtest,
  };
}

/** Masks every text in some data. */
export function redactAll<Data>(data: Data, redactor: Redactor): Data {
  return (
    data && JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? redactor.redact(value) : value))
  );
}
