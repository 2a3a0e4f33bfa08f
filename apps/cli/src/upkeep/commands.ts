import type { Command } from 'commander';
import { jsonOption, judgeConfigOption, lazy } from '../terminal/flags.js';

export function defineUpkeepCommands(program: Command): void {
  program
    .command('status')
    .description('show coverage, spend, masks and the last failure')
    .argument('[paths...]', "logs to count as unread (default: the agents' own)")
    .option('--line', 'one short line for a status bar')
    .option('--calls', 'list every call with its time, destination, size and hash')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./status.js')).status));

  program
    .command('doctor')
    .description('check the set-up, without spending anything')
    .addOption(judgeConfigOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./doctor.js')).doctor));

  program
    .command('redact')
    .description('copy standard input to standard output with secrets masked')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./doctor.js')).redact));
}
