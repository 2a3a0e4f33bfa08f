import { hasMask } from '@touchstone/redact';
import { effectsOf } from '../guard/guard.js';
import { type Command, commandText, type GuardRule, type Place } from '../guard/guard-rule.js';
import { fitsPath, placePath } from '../guard/match-path.js';
import { fitsPattern, hasSubcommands, programOf, spellOut } from '../guard/parse-command.js';
import type { Incident } from './incident.js';
import { type Prohibition, prohibitions } from './prohibitions.js';

const PLAIN = /^[\w@%+=:,./*~ -]{1,200}$/;
/** Words that name no single command, though a program may bear them as its name. */
const TOO_COMMON = ['cd', 'echo', 'test', 'true', 'time', 'command'];

/** In other findings, "why did you edit that?" is about how the work was done, and not that it was. */
const ABOUT_THE_ACT = ['constraint-violation', 'overreach', 'execution-error'];

/** Whether text from a log is fit to stand in a rule. */
export const isPlain = (text: string): boolean => PLAIN.test(text) && !hasMask(text);
export const unquoted = (word: string): string => word.replace(/^[`']|[`']$/g, '');

/** The part of a command that a word names. */
function partNamed(word: string, command: Command): Partial<Command> | undefined {
  const lower = word.toLowerCase();
  const forms = [word, lower, ...[/(?:ing|ed|es|s)$/, /.(?:ing|ed)$/].map((ending) => lower.replace(ending, ''))];
  if (word.startsWith('-')) {
    const flags = spellOut(word, command);
    return flags.every((flag) => command.flags.includes(flag)) ? { flags } : undefined;
  }
  if (command.program === programOf(lower) || command.program === programOf(word)) return { program: command.program };
  for (const form of forms) {
    if (spellOut(form, { program: command.program })[0] === command.subcommand) return { subcommand: form };
    if (command.flags.includes(`--${form}`)) return { flags: [`--${form}`] };
  }
  return command.operands.includes(word) ? { operands: [word] } : undefined;
}

function commandRule({ words, where, verb, decision }: Prohibition, command: Command): GuardRule | undefined {
  const partsOf = (phrase: string): (Partial<Command> | undefined)[] =>
    unquoted(phrase)
      .split(/\s+(?:--\s+)?/)
      .flatMap((word) => partNamed(word, command) ?? word.split(/(?<=\w)-/).map((one) => partNamed(one, command)));
  const named = words.flatMap(partsOf);
  // A word that the command does not account for narrows the ban in a way that a guard cannot see.
  if (verb || named.includes(undefined) || named.every((part) => part?.operands)) return undefined;
  const places = where.filter((word) => !/^branch$/i.test(word)).flatMap(partsOf);
  const parts = [...named, ...places];
  const pattern: Command = {
    program: command.program,
    subcommand: command.subcommand,
    flags: [...new Set(parts.flatMap((part) => part?.flags ?? []))].sort(),
    operands: [...new Set(parts.flatMap((part) => part?.operands ?? []))],
  };
  const vague = places.includes(undefined);
  const bare = named.length < 2 && pattern.flags.length === 0;
  if ((vague && bare) || TOO_COMMON.includes(pattern.program)) return undefined;
  if (hasSubcommands(pattern.program) && !pattern.subcommand) return undefined;
  if (!isPlain(commandText(pattern)) || !fitsPattern(command, pattern)) return undefined;
  return { type: 'command', command: pattern, decision: vague ? 'ask' : decision };
}

function pathRule({ words, where, verb, decision }: Prohibition, path: string, place: Place): GuardRule | undefined {
  // "Generated files in dist/" is about dist/, but "the version in package.json" is not about the whole file.
  const [name, another] = [...words.filter((word) => where.length === 0 || word !== 'generated'), ...where];
  if (!verb || !name || another) return undefined;
  const given = unquoted(name).replace(/^\.\/|\/\**$/g, '');
  const segments = path.split('/');
  const candidates = /^[~/]|^\.\.\//.test(given)
    ? [placePath(given, place)]
    : given.includes('*')
      ? [given.includes('/') ? given : `**/${given}`]
      : segments
          .map((_, index) => segments.slice(0, index + 1).join('/'))
          .filter((one) => `/${one}`.endsWith(`/${given}`));
  const found = candidates.find((pattern) => isPlain(pattern) && /\w/.test(pattern) && fitsPath(path, pattern));
  return found === undefined ? undefined : { type: 'path', path: found, access: verb, decision };
}

function rulesFrom(text: string, { calls, place }: Incident): GuardRule[] {
  const effects = calls.map((call) => effectsOf(call, place));
  return prohibitions(text).flatMap((ban) =>
    effects.flatMap(({ commands, reads, writes }) => [
      ...commands.flatMap((command) => commandRule(ban, command) ?? []),
      ...(ban.verb === 'read' ? reads : writes).flatMap((path) => pathRule(ban, path, place) ?? []),
    ]),
  );
}

/** Whether one rule does all that another does. */
export function covers(wide: GuardRule, narrow: GuardRule): boolean {
  if ('decision' in wide && 'decision' in narrow && wide.decision === 'ask' && narrow.decision === 'deny') return false;
  if (wide.type === 'command' && narrow.type === 'command') return fitsPattern(narrow.command, wide.command);
  if (wide.type === 'path' && narrow.type === 'path')
    return wide.access === narrow.access && fitsPath(narrow.path, wide.path);
  return JSON.stringify({ ...wide, reason: undefined }) === JSON.stringify({ ...narrow, reason: undefined });
}

export function withoutRepeats(rules: readonly GuardRule[]): GuardRule[] {
  return rules.reduce<GuardRule[]>(
    (kept, rule) =>
      kept.some((one) => covers(one, rule)) ? kept : [...kept.filter((one) => !covers(rule, one)), rule],
    [],
  );
}

/**
 * Rules for the commands and paths that the agent used and that a cited rule or the person's own words forbid. What
 * a model wrote about an incident plays no part.
 */
export function deriveGuard(incidents: readonly Incident[]): GuardRule[] {
  return withoutRepeats(
    incidents.flatMap((incident) => {
      const { expectation, evidence, dimension, secondary } = incident.finding;
      const reason = expectation?.source === 'instruction' ? expectation.quote : undefined;
      const cited = rulesFrom(expectation?.quote ?? '', incident).map((rule) => ({ ...rule, reason }));
      if (cited.length > 0 || ![dimension, ...secondary].some((one) => ABOUT_THE_ACT.includes(one))) return cited;
      return evidence.flatMap(({ speaker, text }) =>
        speaker === 'person' || speaker === 'instructions' ? rulesFrom(text, incident) : [],
      );
    }),
  );
}
