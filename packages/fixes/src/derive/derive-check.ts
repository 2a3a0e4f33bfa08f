import { posix } from 'node:path';
import { type Command, hasSubcommands, parseCommand } from '@touchstone/shell';
import type { Incident } from '../backtest/incident.js';
import { occurrences } from '../guard/guard.js';
import { eventOf, type GuardRule } from '../guard/guard-rule.js';
import { withoutRepeats } from './derive-guard.js';
import { isPlain, unquoted } from './negated-spans.js';
import { clausesOf, prohibitions } from './prohibitions.js';

export const TOOLS = /^(?:pytest|tsc|eslint|vitest|jest|ruff|mypy|tox|rspec|biome|prettier|golangci-lint)$/;
const RUN = /\b(?:run|running|execute)\s+(.+)|^(§\d+§ (?:must|has to|should) (?:pass|succeed|be run).*)/i;
const NEGATION = /\b(?:never|not|don't|avoid)\b/i;
const MOMENT = /\b(?:before|after|always|must|every|each|without|until)\b/i;

function requiredIn(text: string): GuardRule[] {
  const { clauses, restore } = clausesOf(text);
  return clauses.flatMap((clause) => {
    const match = RUN.exec(clause);
    if (!match || !MOMENT.test(clause)) return [];
    const lead = clause.slice(0, match.index);
    if (NEGATION.test(lead) && !/\b(?:without|forget to)\b/i.test(lead)) return [];
    // A rule for some changes only would send the agent back after all the others too.
    if (
      /\b(?:if|when|whenever|after) (?:you )?(?:chang|edit|touch|modify|add|updat)\w* (?!(?:any |a |the )?(?:code|files?|anything)\b)/i.test(
        clause,
      )
    )
      return [];
    const [named = ''] = (match[1] ?? match[2] ?? '').split(
      /\s(?:before|after|not|instead|to|when|must|has|should)\b/i,
    );
    const spans = named.match(/§\d+§/g)?.flatMap((span) => unquoted(restore(span)).split('&&'));
    const [program = ''] = named.split(' ');
    const bare = hasSubcommands(program) || TOOLS.test(program) ? [named.split(/,| and /)[0] ?? ''] : [];
    const step = /\b(?:before|never|not|don't)\b(?: \w+){0,2} (commit|push)/i.exec(
      restore(clause).replaceAll('`', ''),
    )?.[1];
    const before: Command | undefined = step ? parseCommand(['git', step.toLowerCase()]) : undefined;
    return (spans ?? bare)
      .filter((command) => isPlain(command.trim()))
      .map((command) => ({
        type: 'required',
        command: { ...parseCommand(command.trim().split(/\s+/)), spelling: undefined },
        before,
        label: `\`${command.trim()}\``,
      }));
  });
}

function bannedText(text: string, { calls }: Incident): GuardRule[] {
  return prohibitions(text).flatMap(({ words, where, decision }) => {
    const [word = '', another] = words.filter((one) => !/^(?:add|adding|leave|commit|introduce|type)$/i.test(one));
    const banned = unquoted(word).replace(/\(\)$/, '');
    const anywhere = where.every((one) => /^(?:code|production|source|committed)$/i.test(one));
    if (another || !anywhere || decision === 'ask' || !/^`|\w[._]\w/.test(word) || !isPlain(banned)) return [];
    const extensions = calls.flatMap((call) =>
      call.action === 'edit' && occurrences(banned, call.added) > 0
        ? call.paths.map((path) => posix.extname(path))
        : [],
    );
    const kept = [...new Set(extensions)].filter(isPlain).sort();
    return kept.length > 0 ? [{ type: 'text', text: banned, extensions: kept }] : [];
  });
}

/** Rules that enforce a standing instruction: text that edits may not add, or a command that must follow them. */
export function deriveCheck(broken: readonly { readonly text: string; readonly incident: Incident }[]): GuardRule[] {
  const rules = withoutRepeats(
    broken.flatMap(({ text, incident }) =>
      [...bannedText(text, incident), ...requiredIn(text)].map((rule) => ({ ...rule, reason: text })),
    ),
  );
  return rules.filter((rule) => eventOf(rule) === eventOf(rules[0] ?? rule));
}
