import { type Command, InvalidArgumentError } from 'commander';
import { jsonOption, lazy, parseSince, projectOption, sinceOption } from '../terminal/flags.js';

/** The moment at which the period has ended. A bare date belongs to it. */
function parseUntil(text: string): Date {
  const end = parseSince(text);
  if (/^\d{4}-\d\d-\d\d$/.test(text.trim())) end.setHours(24, 0, 0, 0);
  return end;
}

function parseFormat(text: string): 'html' | 'markdown' {
  const name = text.toLowerCase();
  if (name === 'md' || name === 'markdown') return 'markdown';
  if (name === 'html') return name;
  throw new InvalidArgumentError('Give html or markdown.');
}

export function defineReportCommands(program: Command): void {
  program
    .command('report')
    .description('write coverage, problems, trends, fixes and spend into one file that can be shared')
    .addOption(projectOption())
    .addOption(sinceOption())
    .option('--until <when>', 'only up to and including this date, or up to this age', parseUntil)
    .option('--format <name>', "html or markdown (default: by the file's extension, or else html)", parseFormat)
    .option('-o, --out <file>', 'where to write it (default: a pipe if there is one, or else a file in this folder)')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./report.js')).report));
}
