import { describeCheck } from '@touchstone/checks';
import type { FixDetail, Route } from '@touchstone/views';
import { fix } from '../fixes.js';

async function describeFix(id: string, project?: string): Promise<FixDetail> {
  const { kind, summary, notes, diff, backtest, proposal, firings } = (await fix(id, { project })).fix;
  return {
    ...{ kind, summary, notes, diff },
    backtest: backtest && {
      ...{ caught: backtest.caught, missed: backtest.missed, otherMatches: backtest.otherMatches },
      ...{ examples: backtest.examples, sessions: backtest.sessions, calls: backtest.calls },
      fromExcerpts: backtest.fromExcerpts,
      unseen: (backtest.logsOf ?? []).reduce((sum, { unseen }) => sum + unseen, 0),
    },
    proposal: proposal && {
      model: proposal.model,
      at: proposal.proposedAt,
      reasoning: proposal.reasoning,
      incidents: proposal.findingIds.length,
      instruction: proposal.instruction?.text,
      checks: proposal.checks.map(({ check, standing, reason, caught, otherFirings, sample }) => ({
        ...{ id: check.id, description: describeCheck(check), message: check.message, reason, otherFirings },
        action: standing === 'dropped' ? standing : check.action,
        caught: caught.length,
        sample: sample && { size: sample.size, warranted: sample.warranted },
      })),
    },
    firings: firings?.checks.map(({ id: check, fired, sessions, silent }) => ({ id: check, fired, sessions, silent })),
  };
}

/** What `touchstone fix` would print. It reads the project's logs, so a page that asks again joins the work under way. */
export function fixRoute(): Route {
  const pending = new Map<string, Promise<FixDetail>>();
  return ({ id = '', project }) => {
    const key = `${id} ${project}`;
    const work = pending.get(key) ?? describeFix(id, project || undefined).finally(() => pending.delete(key));
    pending.set(key, work);
    return work;
  };
}
