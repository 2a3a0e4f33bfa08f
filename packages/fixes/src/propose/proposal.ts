import type { Check } from '@touchstone/checks';
import type { ProblemStore } from '@touchstone/problems';
import type { Backtest, Example } from '../backtest/backtest.js';

/** A line or two for the agent's instruction file. */
export interface Instruction {
  readonly text: string;
  /** A passage of the file that it takes the place of. It is empty for a new rule. */
  readonly replaces: string;
  /** The heading under which a new rule belongs, as the file words it. It may be empty. */
  readonly heading: string;
  /** The same rule for any project, as the model gave it. It may be empty. */
  readonly general: string;
}

/** A model's opinion of a sample of firings that no revision saw. */
export interface Sample {
  readonly size: number;
  readonly warranted: number;
  /** Those that it did not find warranted. */
  readonly falseAlarms: readonly (Example & { readonly reasoning: string })[];
}

/** A check with what history says of it. Its action is the one that it has earned. */
export interface TriedCheck {
  readonly check: Check;
  /** `reminds` stands for one that was written to do more. */
  readonly standing: 'earned' | 'reminds' | 'dropped';
  /** Why it has that standing, in a sentence. */
  readonly reason: string;
  readonly applied: number;
  readonly fired: number;
  /** The ids of the known incidents that it catches. */
  readonly caught: readonly string[];
  readonly otherFirings: number;
  readonly perHundredSessions: number;
  readonly sample?: Sample;
}

/** A problem's remedy in one project, as a model wrote it and history tested it. */
export interface Proposal {
  readonly problemId: string;
  readonly findingIds: readonly string[];
  readonly model: string;
  /** An ISO time. */
  readonly proposedAt: string;
  readonly revisions: number;
  readonly reasoning: string;
  /** Dropped ones too. */
  readonly checks: readonly TriedCheck[];
  readonly instruction?: Instruction;
  /** Of the checks that are offered, together. */
  readonly backtest?: Backtest;
}

export const offeredChecks = ({ checks }: Pick<Proposal, 'checks'>): Check[] =>
  checks.flatMap(({ check, standing }) => (standing === 'dropped' ? [] : check));

/** A problem's own proposal, or else the latest that was made mostly from findings which it has now. */
export async function readProposal(
  ledger: ProblemStore,
  projectId: string,
  problem: { readonly id: string; readonly findingIds: readonly string[] },
): Promise<Proposal | undefined> {
  const held = new Set(problem.findingIds);
  const shared = ({ findingIds }: Proposal): number => findingIds.filter((id) => held.has(id)).length;
  const all = [...((await ledger.drafts?.list<Proposal>(projectId, 'proposal'))?.values() ?? [])];
  return all
    .filter((one) => shared(one) > (one.problemId === problem.id ? 0 : one.findingIds.length / 2))
    .sort((a, b) => b.proposedAt.localeCompare(a.proposedAt))[0];
}

/** What a proposal offers, in a line. Undefined if nothing of it has earned its place. */
export function summariseProposal(proposal: Proposal): { kind: 'check' | 'rule'; summary: string } | undefined {
  const messages = offeredChecks(proposal).map(({ message }) => message);
  if (messages.length > 0) return { kind: 'check', summary: `It tells the agent: ${messages.join(' ')}` };
  return proposal.instruction && { kind: 'rule', summary: proposal.instruction.text };
}
