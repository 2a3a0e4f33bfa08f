import {
  type Command,
  fitsPattern,
  fitsRule,
  hasSubcommands,
  type Invocation,
  ON_FILES,
  plainOperand,
  programOf,
  readShell,
  runsScripts,
  spellOut,
  unwrap,
  wordsMentioned,
} from '@touchstone/shell';
import { type CommandRule, commandText, type Decision } from '../guard/guard-rule.js';
import { commandLabel } from './command-label.js';
import { exceptionsTo, spellingBanned, wantedIn } from './exceptions.js';
import { isPlain, unquoted } from './negated-spans.js';
import type { Prohibition } from './prohibitions.js';

type Part = Partial<Command> | undefined;
type LabelledRule = CommandRule & { readonly label: string };

/** The shell's own words, which hold a script together and do no work that a rule could be about. */
const SHELL_WORD =
  /^(?:cd|echo|printf|test|true|false|time|command|exit|return|break|continue|shift|read|set|unset|let|local|declare|type|wait|\W+)$/;
/** Programs whose names are everyday words too, so that the name alone shows nothing. */
const EVERYDAY = /^(?:make|go|just|git|bundle|find|touch|install|sort|open|env|source|more|less|watch)$/;
/** These start a program without changing what it does, as `sudo` would. */
const LAUNCHER = /^(?:python|node|ruby|npx|bunx|uvx|pnpm|yarn|bun|uv|poetry|bundle)$/;
const BRANCH = /^(?:main|master|trunk|develop|dev|staging|prod|production|release|`[\w./-]+`)$/;
const SMALL_WORD = /^(?:.{1,2}|the|and|for|any|all|run|use|with|from|into|this|that|files?)$/;

/** The part of a command that a word names. */
function partNamed(word: string, command: Command): Part {
  const lower = word.toLowerCase();
  const forms = [word, lower, ...[/(?:ing|ed|es|s)$/, /.(?:ing|ed)$/].map((ending) => lower.replace(ending, ''))];
  if (word.startsWith('-')) {
    const flags = spellOut(word, command);
    return flags.every((flag) => command.flags.includes(flag)) ? { flags } : undefined;
  }
  if (command.program === programOf(lower) || command.program === programOf(word)) return { program: command.program };
  if (word === 'run' && runsScripts(command.program)) return command.script === false ? undefined : {};
  for (const form of forms) {
    if (form && spellOut(form, { program: command.program })[0] === command.subcommand) return { subcommand: form };
    if (form && command.flags.includes(`--${form}`)) return { flags: [`--${form}`] };
  }
  // `git push --all` names no branch, and pushes this one too.
  if (BRANCH.test(word) && fitsPattern(command, { program: 'git', subcommand: 'push', flags: [], operands: [word] }))
    return { operands: [word] };
  const isFile = /\.\w/.test(word);
  const operand = command.operands.find(
    (one) => plainOperand(one) === plainOperand(word) || (isFile && one.endsWith(`/${word}`)),
  );
  return operand === undefined ? undefined : { operands: [isFile && !word.includes('/') ? word : operand] };
}

function partsNamed(words: readonly string[], command: Command): Part[] {
  const parts = words.flatMap(
    (word) => partNamed(word, command) ?? word.split(/(?<=\w)-/).map((one) => partNamed(one, command)),
  );
  // A file is committed by way of staging it.
  const stages = command.program === 'git' && command.subcommand === 'add' && parts.some((part) => part?.operands);
  return stages && /^(?:commit|stag)/i.test(words[0] ?? '') ? [{ subcommand: 'add' }, ...parts.slice(1)] : parts;
}

const tokensOf = (phrases: readonly string[]): string[] =>
  phrases.flatMap((phrase) => unquoted(phrase).split(/\s+(?:--\s+)?/));

interface Reading {
  /** The words of the ban. */
  readonly words: readonly string[];
  readonly parts: readonly Part[];
  readonly decision: Decision;
  /** The ban is on the program, whatever it is asked to do. */
  readonly whole?: boolean;
  /** The ban has a condition that a guard cannot see. */
  readonly vague?: boolean;
  readonly mentions?: readonly string[];
}

function ruleOf(reading: Reading, command: Invocation, text: string): LabelledRule | undefined {
  const { words, parts, decision, whole, vague, mentions = [] } = reading;
  const onFiles = vague && command.flags.includes(ON_FILES) ? [ON_FILES] : [];
  // `bun run test` is not what a ban on `bun test` names.
  if (!whole && command.script && !words.includes('run')) return undefined;
  const named: Command = {
    program: command.program,
    subcommand: whole ? undefined : command.subcommand,
    ...(!whole && command.script !== undefined && { script: command.script }),
    flags: [...new Set([...parts.flatMap((part) => part?.flags ?? []), ...onFiles])].sort(),
    operands: [...new Set(parts.flatMap((part) => part?.operands ?? []))],
  };
  if ((SHELL_WORD.test(named.program) && named.flags.length === 0) || !isPlain(commandText(named))) return undefined;
  if (hasSubcommands(named.program) && !named.subcommand && !whole) return undefined;
  // What `rm` is aimed at is lost with or without `-f`.
  const aimed = named.program === 'rm' && named.operands.length > 0;
  const spelling = spellingBanned(named, words, text);
  const pattern = {
    ...named,
    ...(spelling && { spelling }),
    flags: named.flags.filter((flag) => !(aimed && flag === '--force')),
  };
  const except = exceptionsTo(pattern, command, text);
  const but = except.length > 0 ? `, but not ${except.map((one) => `\`${one.text}\``).join(', ')}` : '';
  const rule: LabelledRule = {
    type: 'command',
    command: pattern,
    decision: vague ? 'ask' : decision,
    ...(mentions.length > 0 && { mentions }),
    ...(except.length > 0 && { except: except.map((one) => one.command) }),
    label: commandLabel({ ...named, spelling }, command, mentions) + but,
  };
  // Where what is wanted cannot be told from what is forbidden, no guard is better than one that stops both.
  const stopsWanted = wantedIn(text).some((form) => readShell(form).commands.some((one) => fitsRule(one, rule)));
  return fitsRule(command, rule) && !stopsWanted ? rule : undefined;
}

function rulesFor(ban: Prohibition, tokens: readonly string[], command: Invocation, text: string): LabelledRule[] {
  const named = partsNamed(tokens, command);
  // A word that the command does not account for narrows the ban in a way that a guard cannot see.
  if (named.includes(undefined) || named.every((part) => part?.operands)) return [];
  const where = tokensOf(ban.where.filter((word) => !/^branch(?:es)?$/i.test(word)));
  const places = partsNamed(where, command);
  const parts = [...named, ...places];
  const vague = places.includes(undefined);
  if (vague && named.length < 2 && !parts.some((part) => part?.flags)) return [];
  // A flag that is forbidden by itself is so in every subcommand, unless the text is about one of them.
  const isFlag = where.length === 0 && tokens.every((token) => token.startsWith('--'));
  const anywhere = isFlag && (tokens.includes('--no-verify') || !text.toLowerCase().includes(command.subcommand ?? ''));
  const whole = anywhere || (!EVERYDAY.test(command.program) && parts.every((part) => part?.program));
  const rule = ruleOf({ words: tokens, parts, decision: ban.decision, vague, whole }, command, text);
  if (!rule) return [];
  const [branch] = places[0]?.operands ?? [];
  const others = branch && command.subcommand === 'push' ? (ban.elsewhere ?? []) : [];
  const siblings = tokensOf(others.filter((word) => BRANCH.test(word))).map((other) => ({
    ...rule,
    command: { ...rule.command, operands: rule.command.operands.map((one) => (one === branch ? other : one)) },
    label: rule.label.replace(`\`${branch}\``, `\`${other}\``),
  }));
  return [rule, ...siblings];
}

/** Rules for those of the commands that a ban names in full. `text` holds the ban. */
export function commandRules(ban: Prohibition, commands: readonly Invocation[], text: string): LabelledRule[] {
  if (ban.verb) return [];
  const rulesBy = (tokens: readonly string[]): LabelledRule[] => {
    const inner = LAUNCHER.test(programOf(tokens[0] ?? '')) ? unwrap(tokens) : undefined;
    const launched = Array.isArray(inner) && inner.length > 1 ? rulesBy(inner) : [];
    return launched.length > 0 ? launched : commands.flatMap((command) => rulesFor(ban, tokens, command, text));
  };
  return rulesBy(tokensOf(ban.words));
}

/** An asking rule from what a command shares with some negated words, if they name more of it than an everyday word. */
export function sharedWordsRule(words: readonly string[], command: Invocation, text: string): LabelledRule | undefined {
  const at = words.findIndex((word) => partNamed(word, command)?.program);
  if (at < 0) return undefined;
  const parts = words.map((word) => partNamed(word, command));
  const hasSubcommand = parts.some((part) => part?.subcommand);
  // The words name a flag that the act lacks, so they are about another command.
  if (words.some((word, index) => /^--?\w/.test(word) && !parts[index])) return undefined;
  const mentioned = wordsMentioned(command);
  const mentions = [...new Set(words.filter((_, index) => !parts[index]).map((word) => word.toLowerCase()))].filter(
    (word) => !SMALL_WORD.test(word) && mentioned.includes(word) && !hasSubcommand,
  );
  const shares = mentions.length > 0 || parts.some((part) => part?.flags ?? part?.operands);
  const alone = at === words.length - 1 && words.length <= 3 && !EVERYDAY.test(command.program);
  if (!hasSubcommand && !alone && (!shares || EVERYDAY.test(command.program))) return undefined;
  return ruleOf({ words, parts, mentions, decision: 'ask', vague: true, whole: !hasSubcommand }, command, text);
}
