import { type Command, InvalidArgumentError, Option } from 'commander';
import { choiceOption, lazy } from './shared.js';

export const VIEW_NAMES = ['eval', 'judge', 'sessions'] as const;

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text.trim()) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a port up to 65535, or 0 for any free one.');
}

export const webOption = (): Option => new Option('--web', 'show the run on a local page, which stays up until Ctrl-C');
export const portOption = (): Option =>
  new Option('--port <number>', "the page's port (default: any free one)").argParser(parsePort);
export const noOpenOption = (): Option => new Option('--no-open', 'do not open the page in a browser');

export function defineMonitorCommands(program: Command): void {
  program
    .command('monitor')
    .description('serve a live, read-only page of a bundle, or of the stored findings')
    .option('--bundle <dir>', 'a finished or running bundle (default: the store)')
    .addOption(choiceOption('--view <name>', 'what to show (default: what suits the source)', VIEW_NAMES))
    .option('--events <file>', 'an event file to follow; with --bundle, a bare name is a file in the bundle')
    .option('--pack <file>', "a pack to use in place of the bundle's own")
    .addOption(portOption())
    .addOption(noOpenOption())
    .action(lazy(async () => (await import('../commands/monitor.js')).monitor));
}
