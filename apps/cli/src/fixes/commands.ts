import { type Command, Option } from 'commander';
import { jsonOption, lazy, yesOption } from '../terminal/flags.js';

export function defineFixCommands(program: Command): void {
  program
    .command('fix')
    .description('propose a fix for a problem, test it on your history, and follow it up')
    .argument('<id>', 'a problem id or its start, or the id of one of its findings')
    .option('--apply', 'write the fix into the project, after asking')
    .addOption(new Option('--undo', 'take an applied fix out again').conflicts('apply'))
    .option('--project <name-or-path>', 'which project, for a problem that is in several')
    .addOption(yesOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./fix.js')).fix));
}
