import { type Command, fitsPattern, type Invocation, parseCommand, readShell, runsAs } from '@touchstone/shell';
import { commandText } from '../guard/guard-rule.js';
import { isPlain, unquoted } from './negated-spans.js';
import { clausesOf } from './prohibitions.js';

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
  /(?:^|[,:–—-]\s*|\b(?:always|only|but)\s)(?:use|run|prefer)\s+(§\d+§)|(§\d+§) (?:is|are) (?:fine|ok|okay|allowed)\b/gi;

/** What a ban on `pattern` should let through: harmless forms, and those that its text asks for. Never the act. */
export function exceptionsTo(pattern: Command, act: Invocation, text: string): { text: string; command: Command }[] {
  const { clauses, restore } = clausesOf(text);
  const wanted = clauses.flatMap((clause) =>
    Array.from(clause.matchAll(WANTED), ([, one, other]) => unquoted(restore(one ?? other ?? ''))),
  );
  return [...(pattern.subcommand ? HARMLESS : []), ...wanted]
    .filter((form) => isPlain(form) && readShell(form).commands.some((one) => fitsPattern(one, pattern)))
    .map((form) => ({ text: form, command: parseCommand(form.split(' ')) }))
    .filter(({ command }) => !runsAs(act, command) && commandText(command) !== commandText(pattern));
}
