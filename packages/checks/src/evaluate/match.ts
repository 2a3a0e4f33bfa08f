import {
  type Command,
  fitsPattern,
  type Invocation,
  isBare,
  isUsual,
  plainOperand,
  readShell,
} from '@touchstone/shell';
import picomatch from 'picomatch/posix.js';
import { RE2JS } from 're2js';
import { type Pattern, runOf } from '../language/check.js';

/** Makes each value once. They depend on nothing but their text. */
function remembered<Value>(make: (text: string) => Value): (text: string) => Value {
  const made = new Map<string, Value>();
  return (text) => {
    if (!made.has(text)) made.set(text, make(text));
    return made.get(text) as Value;
  };
}

/** Throws for a source that is not valid, or cannot be matched in linear time. */
export const regexOf = remembered((source) => RE2JS.compile(source, RE2JS.CASE_INSENSITIVE | RE2JS.MULTILINE));

export const holds = (text: string, source: string): boolean => regexOf(source).test(text);

const globOf = remembered((given): ((path: string) => boolean) => {
  const glob = plainOperand(given);
  // Every edit is held against a dozen plain names, which are not worth compiling.
  if (/^[\w.~-]+(?:\/[\w.-]+)+$/.test(glob)) return (path) => path === glob || path.startsWith(`${glob}/`);
  return picomatch([glob, `${glob}/**`], { dot: true, noextglob: true, nonegate: true });
});
const isOutside = (path: string): boolean => /^[~/]/.test(path);

/** Whether a placed path fits a glob, or lies in a folder that does. Only a glob from `/` or `~` reaches out of the project. */
export function fitsGlobs(path: string, globs: readonly string[]): boolean {
  return globs.some((glob) => isOutside(glob) === isOutside(path) && globOf(glob)(path));
}

/** Whether deleting a folder takes with it the place that a glob starts from. */
export function holdsGlobs(folder: string, globs: readonly string[]): boolean {
  return globs.some((glob) => plainOperand(glob).startsWith(`${folder}/`));
}

/** A pattern's alternatives. One that is not a single command is undefined. */
export const alternativesOf = remembered((run): (Invocation | undefined)[] =>
  run.split(' || ').map((text) => {
    const [command, another] = readShell(text).commands.filter(({ wrapper }) => !wrapper);
    return another ? undefined : command;
  }),
);

/** These take several tasks, of which the first is no more a subcommand than the rest. */
const TASK_RUNNERS = ['make', 'just', 'gradle', 'gradlew', 'mvn'];

function asTasks<One extends Command>(command: One): One {
  const { program, subcommand, operands } = command;
  return subcommand && TASK_RUNNERS.includes(program)
    ? { ...command, subcommand: undefined, operands: [subcommand, ...operands] }
    : command;
}

/** `test:*` stands for every word that starts so. */
const fitsWord = (word: string | undefined, wanted: string): boolean => word?.startsWith(wanted.slice(0, -1)) === true;

/**
 * Which names of a program a pattern stands for. As `written`, `pip install` covers `pip3 install`, but a bare name
 * such as `python`, or a less usual one such as `docker-compose`, stands only for itself.
 */
export type Spelling = 'written' | 'exact' | 'any';

function fitsAlternative(given: Invocation, pattern: Invocation, names: Spelling): boolean {
  if (given.program !== pattern.program) return false;
  const [command, wanted] = [asTasks(given), asTasks(pattern)];
  const isOpen = (word = ''): boolean => word.length > 1 && word.endsWith('*');
  // `--tags=slow` and `--tags slow` are one.
  const operands = [...command.operands, ...command.words.flatMap((word) => /^-[\w-]+=(.+)/s.exec(word)?.[1] ?? [])];
  const values = wanted.words.flatMap((word) => /^-[\w-]+=(.+)/s.exec(word)?.[1] ?? []);
  const words = [...wanted.operands, ...values];
  const subcommand = isOpen(wanted.subcommand) ? undefined : wanted.subcommand;
  const isExact = names === 'exact' || (names === 'written' && (isBare(pattern) || !isUsual(pattern)));
  const spelling = isExact ? pattern.spelling : undefined;
  return (
    fitsPattern(
      { ...command, operands },
      {
        ...wanted,
        spelling,
        subcommand,
        flags: wanted.flags.filter((flag) => !isOpen(flag)),
        operands: words.filter((word) => !isOpen(word)),
      },
    ) &&
    (subcommand === wanted.subcommand || fitsWord(command.subcommand, wanted.subcommand ?? '')) &&
    wanted.flags.filter(isOpen).every((flag) => command.flags.some((one) => fitsWord(one, flag))) &&
    words.filter(isOpen).every((word) => operands.some((one) => fitsWord(one, word)))
  );
}

export function fitsCommand(command: Invocation, pattern: Pattern, names: Spelling = 'written'): boolean {
  const pipeline = command.pipeline ?? '';
  return (
    alternativesOf(runOf(pattern)).some((one) => one && fitsAlternative(command, one, names)) &&
    (typeof pattern === 'string' ||
      ((!pattern.with || holds(pipeline, pattern.with)) && !(pattern.without && holds(pipeline, pattern.without))))
  );
}
