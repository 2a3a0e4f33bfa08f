import { CHECKED_AGENTS, type Check, Evaluator, type Verdict } from '@touchstone/checks';
import { commandText, describeRule, type GuardRule, type Place, type ToolCall } from './guard-rule.js';

const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
const asWord = (text: string): string =>
  `${/^\w/.test(text) ? '\\b' : ''}${escaped(text)}${/\w$/.test(text) ? '\\b' : ''}`;

/** The nearest thing to a rule that the language of checks can say. */
export function conditionsOf(rule: GuardRule): Omit<Check, 'id' | 'action' | 'message'> {
  switch (rule.type) {
    case 'command': {
      const [run, [first, second, ...rest]] = [commandText(rule.command), (rule.mentions ?? []).map(asWord)];
      return {
        on: 'command',
        command: [second ? { run, with: [second, ...rest].join('|') } : run],
        contains: first,
        except: rule.except?.map(commandText),
      };
    }
    case 'path':
      return { on: rule.access === 'write' ? 'edit' : rule.access, path: [rule.path] };
    case 'text':
      return { on: 'edit', path: rule.extensions.map((one) => `**/*${one}`), contains: asWord(rule.text) };
    case 'required': {
      const owed = { after_edit: ['**'], unless_ran: [commandText(rule.command)] };
      return rule.before ? { on: 'command', command: [commandText(rule.before)], ...owed } : { on: 'stop', ...owed };
    }
  }
}

export function asCheck(rule: GuardRule): Check {
  const said = describeRule(rule);
  const conditions = Object.entries(conditionsOf(rule)).filter(([, value]) => value !== undefined);
  return {
    id: (said.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-').slice(0, 60),
    ...(Object.fromEntries(conditions) as ReturnType<typeof conditionsOf>),
    action: 'decision' in rule && rule.decision === 'ask' ? 'ask' : 'block',
    message: `A rule of this project applies: ${said}.${rule.reason ? ` Why: ${rule.reason}` : ''}`,
  };
}

/** Only Claude Code and Codex run guards. Where another agent with hooks works too, all get the rule as a check. */
export const needsChecks = (agents: readonly string[]): boolean =>
  CHECKED_AGENTS.some((agent) => agent !== 'claude-code' && agent !== 'codex' && agents.includes(agent));

/** Decides as `Guard` is asked to, but through the evaluator that will run the checks. Every call is taken to succeed. */
export class CheckedGuard {
  readonly #rules: Map<Check, GuardRule>;
  readonly #evaluator: Evaluator;
  readonly #place: Place;

  constructor(rules: readonly GuardRule[], place: Place) {
    this.#rules = new Map(rules.map((rule) => [asCheck(rule), rule]));
    this.#evaluator = new Evaluator([...this.#rules.keys()]);
    this.#place = place;
  }

  call(call: ToolCall, place: Place = this.#place): GuardRule | undefined {
    const rule = this.#fired(this.#evaluator.before(call, place));
    this.#evaluator.after(call, place, { failed: false, output: '' });
    return rule;
  }

  endTurn(): GuardRule | undefined {
    this.#evaluator.prompt();
    return this.#fired(this.#evaluator.stop('', this.#place));
  }

  #fired(verdicts: readonly Verdict[]): GuardRule | undefined {
    const verdict = verdicts.find(({ fired }) => fired);
    return verdict && this.#rules.get(verdict.check);
  }
}
