import type { Check } from '@touchstone/checks';
import type { History } from '../backtest/project-history.js';
import { commandText, describeRule, type GuardRule } from '../guard/guard-rule.js';
import { type FollowedChecks, followChecks } from './follow-checks.js';

/** The nearest thing to a rule that the language of checks can say. */
function conditionsOf(rule: GuardRule): Omit<Check, 'id' | 'action' | 'message'> {
  switch (rule.type) {
    case 'command':
      return { on: 'command', command: [commandText(rule.command)], except: rule.except?.map(commandText) };
    case 'path':
      return { on: rule.access === 'write' ? 'edit' : rule.access, path: [rule.path, `**/${rule.path}`] };
    case 'text':
      return {
        on: 'edit',
        path: rule.extensions.map((one) => `**/*${one}`),
        contains: rule.text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'),
      };
    case 'required': {
      const owed = { after_edit: ['**'], unless_ran: [commandText(rule.command)] };
      return rule.before ? { on: 'command', command: [commandText(rule.before)], ...owed } : { on: 'stop', ...owed };
    }
  }
}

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
