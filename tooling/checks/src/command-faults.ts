import { parse } from 'shell-quote';
import type { Page } from './page.js';
import { shellExamples } from './shell-examples.js';

/** As much of a commander `Command` as the check needs. */
interface Command {
  name(): string;
  readonly commands: readonly Command[];
  readonly options: readonly { readonly long?: string; readonly short?: string; readonly required?: boolean }[];
}

const PROGRAM = /(?:^|[|&;] )(?:touchstone|(?:npx )?pnpm(?:@\S+)? (?:-s )?start) (.+)/;
const PLACEHOLDER = /^[A-Z…]+$/;

const flagsOf = ({ options }: Command): unknown[] => ['--help', ...options.flatMap(({ long, short }) => [long, short])];

function faultOf(line: string, program: Command): string | undefined {
  const parsed = parse(line);
  const end = parsed.findIndex((word) => typeof word !== 'string' && !('pattern' in word));
  const words = parsed.slice(0, end < 0 ? undefined : end).filter((word) => typeof word === 'string');
  let command = program;
  for (const [index, word] of words.entries()) {
    if (command.options.some(({ long, required }) => required && long === words[index - 1])) continue;
    if (/^--?[a-z]/.test(word)) {
      if (!flagsOf(command).includes(word.split('=')[0])) return `${line}: no flag ${word}`;
    } else if (command.commands.length > 0) {
      if (PLACEHOLDER.test(word)) return undefined;
      const next = command.commands.find((one) => one.name() === word);
      if (!next) return `${line}: no command ${word}`;
      command = next;
    }
  }
  return undefined;
}

/** The commands on a page that the program lacks, or lacks a flag of. A span such as `judge --yes` counts too. */
export function commandFaults(page: Page, program: Command): string[] {
  const { spans } = page;
  const lines = [...shellExamples(page).map(({ line }) => line), ...spans];
  const isBare = (span: string): boolean =>
    span.includes(' --') && program.commands.some((one) => span.startsWith(`${one.name()} `));
  const shown = [...lines.flatMap((line) => PROGRAM.exec(line)?.[1] ?? []), ...spans.filter(isBare)];
  return shown.flatMap((line) => faultOf(line, program) ?? []);
}
