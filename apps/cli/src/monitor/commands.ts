import type { Command } from 'commander';
import { choiceOption, lazy, noOpenOption, portOption, readOnlyOption } from '../terminal/flags.js';

const VIEW_NAMES = ['eval', 'judge', 'sessions'] as const;

export function defineMonitorCommands(program: Command): void {
  program
    .command('monitor')
    .description('serve a live page of a bundle, or of the stored findings')
    .option('--bundle <dir>', 'a finished or running bundle (default: the store)')
    .addOption(choiceOption('--view <name>', 'what to show (default: what suits the source)', VIEW_NAMES))
    .option('--events <file>', 'an event file to follow; with --bundle, a bare name is a file in the bundle')
    .option('--pack <file>', "a pack to use in place of the bundle's own")
    .addOption(portOption())
    .addOption(noOpenOption())
    .addOption(readOnlyOption())
    .action(lazy(async () => (await import('./monitor.js')).monitor));
}
