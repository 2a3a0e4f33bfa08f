import type { Check } from '@touchstone/checks';
import type { History } from '../backtest/project-history.js';
import { conditionsOf } from '../guard/as-check.js';
import { describeRule, type GuardRule } from '../guard/guard-rule.js';
import { type FollowedChecks, followChecks } from './follow-checks.js';

/** As `followChecks`, with each rule's description for its id. Only a firing whose words are in a log counts. */
export async function followGuards(
  rules: readonly GuardRule[],
  history: Pick<History, 'logs'>,
  appliedAt: string,
): Promise<FollowedChecks> {
  const checks = rules.map(
    (rule): Check => ({ id: describeRule(rule), action: 'block', message: '', ...conditionsOf(rule) }),
  );
  const followed = await followChecks(checks, history, appliedAt, ({ id }) => `A rule of this project applies: ${id}.`);
  return { ...followed, checks: followed.checks.map((check) => ({ ...check, silent: 0 })) };
}
