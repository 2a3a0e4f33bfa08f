import {
  type Command,
  fitsPattern,
  hasSubcommands,
  type Invocation,
  isBare,
  isUsual,
  parseCommand,
  readShell,
  runsAs,
  spellingsIn,
} from '@touchstone/shell';
import { commandText } from '../guard/guard-rule.js';
import { isPlain, unquoted } from './negated-spans.js';
import { clausesOf, NEGATION, prohibitions } from './prohibitions.js';

/** Forms that only look, or that undo what the bare command does. */
const HARMLESS = [
  'git stash list',
  'git stash show',
  'git stash pop',
  'git stash apply',
  'git rebase --abort',
  'git merge --abort',
  'git cherry-pick --abort',
  'git branch --list',
  'git branch --show-current',
  'git tag --list',
  'git worktree list',
];
const WANTED =
  /(?:^|[,:(–—-]\s*|\b(?:always|only|but|please|we|must|should)\s)(?:use|run|prefer)\s+(§\d+§|.+?(?=,|\s(?:instead|rather|not|never|and|for|to|here)\b|$))|(§\d+§) (?:is|are) (?:fine|ok|okay|allowed)\b/gi;
const CONTRAST = /(?:[,(–—-]|\band)\s*(?:not|never)\b|\b(?:instead of|rather than)\b/i;

/** The commands that a text asks for: those after "use", and those that it sets against a ban. */
export function wantedIn(text: string): string[] {
  const { clauses, restore } = clausesOf(text);
  const forms = clauses.flatMap((clause) => {
    const lead = clause.slice(0, CONTRAST.exec(clause)?.index ?? 0);
    const named = Array.from(clause.matchAll(WANTED), ([, one, other]) => one ?? other ?? '');
    return [...named, ...(NEGATION.test(lead) ? [] : (lead.match(/§\d+§/g) ?? []))];
  });
  return [...new Set(forms.map((form) => unquoted(restore(form)).replace(/ (?:[<[…]|\.\.\.$).*/, '')))];
}

/** What a ban on `pattern` should let through: harmless forms, and those that its text asks for. Never the act. */
export function exceptionsTo(pattern: Command, act: Invocation, text: string): { text: string; command: Command }[] {
  // "Use `uv run`" and "use `uv`" ask for the program behind that wrapper.
  const wrapped = (form: string): string[] =>
    hasSubcommands(pattern.program) ? [] : [`${form}${form.includes(' ') ? '' : ' run'} ${pattern.program}`];
  const fits = (form: string): boolean =>
    isPlain(form) && readShell(form).commands.some((one) => fitsPattern(one, pattern));
  const wanted = wantedIn(text).flatMap((form) => (fits(form) ? form : wrapped(form)));
  return [...new Set([...(pattern.subcommand ? HARMLESS : []), ...wanted])]
    .filter(fits)
    .map((form) => ({ text: form, command: { ...parseCommand(form.split(' ')), spelling: undefined } }))
    .filter(({ command }) => !runsAs(act, command) && commandText(command) !== commandText(pattern));
}

/**
 * The one name of its program to which a ban is confined, if it is. That is so where the text also gives another name
 * without forbidding it, or forbids nothing but a less usual name, such as `docker-compose`.
 */
export function spellingBanned(pattern: Command, words: readonly string[], text: string): string | undefined {
  const namesIn = (part: string): Command[] =>
    spellingsIn(part)
      .map((name) => parseCommand(name.split(' ')))
      .filter(({ program }) => program === pattern.program);
  const banned = namesIn([words, ...prohibitions(text).map((ban) => ban.words)].flat().join(' '));
  const [named] = namesIn(words.join(' '));
  const hasRival = namesIn(text).some(({ spelling }) => !banned.some((one) => one.spelling === spelling));
  const isAboutName = named && isBare({ ...pattern, spelling: named.spelling }) && !banned.some(isUsual);
  return hasRival || isAboutName ? named?.spelling : undefined;
}
