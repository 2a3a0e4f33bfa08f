import { realOrGiven } from '@touchstone/host';

/** Claude Code runs hooks in a POSIX shell, on Windows too. */
export function quote(word: string): string {
  return /^[\w/.@+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** The shell command that Claude Code runs. Every path is absolute, so it depends on no variable, not even `PATH`. */
export function hookCommand({ node, program, dataFolder }: Record<'node' | 'program' | 'dataFolder', string>): string {
  return [node, program, 'hook', 'run', '--data-folder', dataFolder].map(quote).join(' ');
}

const WORD = String.raw`(?:[\w/.@+~-]|'[^']*'|\\')+`;
const OURS = new RegExp(String.raw`^(?:${WORD} ${WORD} hook run --data-folder ${WORD}|(?:\S*/)?touchstone hook run)$`);

/** Whether a command is Touchstone's hook and nothing else, whichever copy of Touchstone it names. */
export function isHookCommand(command: unknown): boolean {
  return typeof command === 'string' && OURS.test(command);
}

/** A path to this Node that outlives an upgrade. Homebrew deletes a version's folder, and moves its link in `opt`. */
export function lastingNode(path: string = process.execPath): string {
  const link = path.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return realOrGiven(link) === path ? link : path;
}
