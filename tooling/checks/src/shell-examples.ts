import type { Page } from './page.js';

/** A command in a page's `sh` or `console` block. */
export interface ShellExample {
  /** Without its prompt and comment, and with `touchstone` for a clone's `pnpm start`. */
  readonly line: string;
  /** The output that a `console` block shows for it. */
  readonly output: readonly string[];
}

const START = /^(?:npx )?pnpm(?:@\S+)? (?:-s )?start\b/;

function exampleOf(command: string, output: readonly string[] = []): ShellExample {
  const line = command
    .replace(/(?:^|\s)#.*/, '')
    .trim()
    .replace(START, 'touchstone');
  return { line: line === 'touchstone' && START.test(command) ? 'touchstone demo' : line, output };
}

export function shellExamples({ blocks }: Page): ShellExample[] {
  const examples = blocks.flatMap(({ lang = '', text }) => {
    const joined = text.replaceAll('\\\n', ' ');
    if (/^(?:sh|bash|shell|zsh)$/.test(lang)) return joined.split('\n').map((line) => exampleOf(line));
    if (lang !== 'console') return [];
    return joined.split(/^\$ /m).map((part) => {
      const [command = '', ...output] = part.trimEnd().split('\n');
      return exampleOf(command, output);
    });
  });
  return examples.filter(({ line }) => line !== '');
}
