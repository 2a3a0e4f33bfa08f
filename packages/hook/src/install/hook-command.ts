import { realOrGiven } from '@touchstone/host';

/** Claude Code runs hooks in a POSIX shell, on Windows too. */
export function quote(word: string): string {
  return /^[\w/.@+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

type Paths = Record<'node' | 'program' | 'dataFolder', string>;

/** What an agent runs. Every path is absolute, so it depends on no variable, not even `PATH`. */
export const hookWords = ({ node, program, dataFolder }: Paths): string[] => [
  node,
  program,
  'hook',
  'run',
  '--data-folder',
  dataFolder,
];

export const shellCommand = (words: readonly string[]): string => words.map(quote).join(' ');

export const powerShellCommand = (words: readonly string[]): string =>
  ['&', ...words.map((word) => (/^[\w-]+$/.test(word) ? word : `'${word.replaceAll("'", "''")}'`))].join(' ');

export const hookCommand = (paths: Paths): string => shellCommand(hookWords(paths));

const WORD = String.raw`(?:[\w/.@+~-]|'[^']*'|\\')+`;
const OURS = new RegExp(
  String.raw`^(?:(?:& )?${WORD} ${WORD} hook run --data-folder ${WORD}|(?:\S*/)?touchstone hook run)$`,
);

/** Whether a command is Touchstone's hook and nothing else, whichever copy of Touchstone it names. */
export function isHookCommand(command: unknown): boolean {
  return typeof command === 'string' && OURS.test(command);
}

/** A path to this Node that outlives an upgrade. Homebrew deletes a version's folder, and moves its link in `opt`. */
export function lastingNode(path: string = process.execPath): string {
  const link = path.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return realOrGiven(link) === path ? link : path;
}
