import { type Command, Option } from 'commander';
import { jsonOption, lazy, modelOptions, moreAgentsOption, parseCount, yesOption } from '../terminal/flags.js';

export function defineFixCommands(program: Command): void {
  const propose = program
    .command('propose')
    .description('have the model write checks and instructions for problems, and test them on your history')
    .argument('[ids...]', 'problems (default: the top recurring ones that have no current proposal)')
    .option('--project <name-or-path>', 'only this project')
    .option('--limit <problems>', 'how many of the top problems (default: 10)', parseCount)
    .addOption(moreAgentsOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./propose.js')).propose));
  for (const option of modelOptions()) propose.addOption(option);

  program
    .command('fix')
    .description("show a problem's fix with its backtest, apply it, and follow it up")
    .argument('<id>', 'a problem id or its start, or the id of one of its findings')
    .option('--apply', 'write the fix into the project, after asking')
    .addOption(new Option('--undo', 'take an applied fix out again').conflicts('apply'))
    .option('--project <name-or-path>', 'which project, for a problem that is in several')
    .addOption(new Option('--user', 'a rule in your own instruction files, for every project').conflicts('project'))
    .addOption(yesOption())
    .addOption(jsonOption())
    .action((id: string, flags: { user?: boolean }) =>
      lazy(async () => (flags.user ? (await import('./user-fix.js')).userFix : (await import('./fix.js')).fix))(
        id,
        flags,
      ),
    );
}
