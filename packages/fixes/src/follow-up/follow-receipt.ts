import { CHECKS_FILE, checksIn } from '@touchstone/checks';
import { AgentHooks } from '../apply/agent-hooks.js';
import type { ProjectFiles } from '../apply/project-files.js';
import type { Receipt } from '../apply/receipt.js';
import type { History } from '../backtest/project-history.js';
import { type FollowedChecks, followChecks } from './follow-checks.js';
import { followGuards } from './follow-guards.js';

/** What the checks and guards of an applied fix have done since, as they stand in the project today. */
export async function followReceipt(
  { additions }: Receipt,
  files: ProjectFiles,
  history: History,
  appliedAt: string,
): Promise<FollowedChecks | undefined> {
  const checks = (checksIn(files.read(CHECKS_FILE) ?? '') ?? []).filter(({ id }) =>
    additions.some((one) => 'checkId' in one && one.checkId === id),
  );
  const guards = new Map(
    additions
      .flatMap((one) =>
        'agent' in one ? new AgentHooks(files, one.agent).inForce.filter(({ id }) => id === one.ruleId) : [],
      )
      .map((rule) => [rule.id, rule]),
  );
  const parts = [
    ...(checks.length > 0 ? [await followChecks(checks, history, appliedAt)] : []),
    ...(guards.size > 0 ? [await followGuards([...guards.values()], history, appliedAt)] : []),
  ];
  return parts[0] && { ...parts[0], checks: parts.flatMap((part) => part.checks) };
}
