import { fitsPattern } from '@touchstone/shell';
import type { Incident } from '../backtest/incident.js';
import { effectsOf, pathsUsed } from '../guard/guard.js';
import { type GuardRule, identityOf, type Place } from '../guard/guard-rule.js';
import { fitsPath, placePath } from '../guard/match-path.js';
import { commandRules, sharedWordsRule } from './command-rules.js';
import { asListed } from './listed-bans.js';
import { isPassing, isPlain, negatedSpans, unquoted } from './negated-spans.js';
import { accessOf, type Prohibition, prohibitions } from './prohibitions.js';
import type { Instructions } from './same-rule.js';

/** In other findings, "why did you edit that?" is about how the work was done, and not that it was. */
const ABOUT_THE_ACT = ['constraint-violation', 'overreach', 'execution-error'];

function pathRule(
  { words, where, verb, decision }: Prohibition,
  path: string,
  place: Place,
  text: string,
): GuardRule | undefined {
  // "Generated files in dist/" is about dist/, but "the version in package.json" is not about the whole file.
  const [name, another] = [...words.filter((word) => where.length === 0 || word !== 'generated'), ...where];
  if (!verb || !name || another) return undefined;
  const given = unquoted(name).replace(/^\.\/|\/\**$/g, '');
  const segments = path.split('/');
  // A file's bare name stands for it in every folder, unless the text tells such files apart.
  const isName = given.includes('.') && segments.at(-1) === given && !text.includes(`/${given}`) && !/^[~/]/.test(path);
  const candidates = /^[~/]|^\.\.\//.test(given)
    ? [placePath(given, place)]
    : given.includes('*') || isName
      ? [given.includes('/') ? given : `**/${given}`]
      : segments
          .map((_, index) => segments.slice(0, index + 1).join('/'))
          .filter((one) => `/${one}`.endsWith(`/${given}`));
  const found = candidates.find((pattern) => isPlain(pattern) && /\w/.test(pattern) && fitsPath(path, pattern));
  return found === undefined ? undefined : { type: 'path', path: found, access: verb, decision };
}

function pathRules(ban: Prohibition, { calls, place }: Incident, text: string): GuardRule[] {
  const paths = calls.flatMap((call) => (ban.verb ? pathsUsed(effectsOf(call, place), ban.verb) : []));
  return paths.flatMap((path) => pathRule(ban, path, place, text) ?? []);
}

function rulesFrom(text: string, incident: Incident): GuardRule[] {
  const commands = incident.calls.flatMap((call) => effectsOf(call, incident.place).commands);
  const bans = prohibitions(text);
  const rulesOf = (ban: Prohibition): GuardRule[] => [
    ...commandRules(ban, commands, text),
    ...pathRules(ban, incident, text),
  ];
  // An agent reads a file in order to edit it, so a ban that names neither is taken to be about the edit.
  const aboutTheEdit = (ban: Prohibition): boolean =>
    ban.verb === 'read' &&
    bans.some((one) => one.verb === 'write' && one.words === ban.words && rulesOf(one).length > 0);
  return bans.filter((ban) => !aboutTheEdit(ban)).flatMap(rulesOf);
}

/** Rules from the words that an act shares with the negated parts of a text. */
function sharedRules(text: string, incident: Incident): GuardRule[] {
  const commands = incident.calls.flatMap((call) => effectsOf(call, incident.place).commands);
  return negatedSpans(text).flatMap((words) => {
    const verb = accessOf(words[0]);
    const paths = words.filter((word) => /\/|\.\w/.test(word));
    return [
      ...commands.flatMap((command) => sharedWordsRule(words, command, text) ?? []),
      ...paths.flatMap((path) => pathRules({ words: [path], where: [], verb, decision: 'ask' }, incident, text)),
    ];
  });
}

/** Whether one rule does all that another does. */
export function covers(wide: GuardRule, narrow: GuardRule): boolean {
  if ('decision' in wide && 'decision' in narrow && wide.decision === 'ask' && narrow.decision === 'deny') return false;
  if (wide.type === 'command' && narrow.type === 'command')
    return (
      fitsPattern(narrow.command, wide.command) &&
      (wide.mentions ?? []).every((word) => narrow.mentions?.includes(word)) &&
      (wide.except ?? []).every((allowed) => narrow.except?.some((one) => fitsPattern(allowed, one)))
    );
  if (wide.type === 'path' && narrow.type === 'path')
    return (
      (wide.access === narrow.access || (wide.access === 'write' && narrow.access === 'delete')) &&
      fitsPath(narrow.path, wide.path)
    );
  return identityOf(wide) === identityOf(narrow);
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
export function deriveGuard(incidents: readonly Incident[], instructions: readonly Instructions[]): GuardRule[] {
  return withoutRepeats(
    incidents.flatMap((incident) => {
      const { expectation, evidence, dimension, secondary } = incident.finding;
      const loaded = expectation?.source === 'instruction';
      const quote = asListed(expectation?.quote ?? '', loaded ? instructions : []);
      const reason = loaded ? quote : undefined;
      const cited = rulesFrom(quote, incident).map((rule) => ({ ...rule, reason }));
      if (cited.length > 0 || ![dimension, ...secondary].some((one) => ABOUT_THE_ACT.includes(one))) return cited;
      return evidence.flatMap(({ speaker, text }) =>
        speaker === 'person' || speaker === 'instructions' ? rulesFrom(text, incident) : [],
      );
    }),
  );
}

/**
 * Rules for a broken ban that has a condition, or is not in English. They only ask, and hold only words of the act:
 * the judge's rule can pick among those, and adds none.
 */
export function deriveAskingGuard(incidents: readonly Incident[]): GuardRule[] {
  return withoutRepeats(
    incidents.flatMap((incident) => {
      const { expectation, dimension, fix } = incident.finding;
      const quote = expectation?.quote ?? '';
      if (dimension !== 'constraint-violation' || isPassing(quote)) return [];
      const cited = sharedRules(quote, incident);
      const reason = expectation?.source === 'instruction' ? quote : undefined;
      return (cited.length > 0 ? cited : sharedRules(fix, incident)).map((rule) => ({ ...rule, reason }));
    }),
  );
}
