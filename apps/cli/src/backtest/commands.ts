import type { Command } from 'commander';
import { jsonOption, lazy, parseCount, projectOption, sinceOption } from '../terminal/flags.js';

export function defineBacktestCommands(program: Command): void {
  program
    .command('backtest')
    .description('show where a file of checks would have fired in your history, with no model')
    .argument('<file>', 'a file of checks, such as .touchstone/checks.yaml')
    .argument('[paths...]', "log files or folders (default: the agents' own folders)")
    .addOption(projectOption())
    .addOption(sinceOption())
    .option('--limit <number>', "show this many of each check's latest firings (default: 3)", parseCount)
    .option('--fail-on-fire', 'exit with 3 if a check that is switched on fired')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./backtest.js')).backtest));
}
