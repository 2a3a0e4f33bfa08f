import type { Command } from 'commander';
import { jsonOption, lazy, projectOption } from '../terminal/flags.js';

const load = (): Promise<typeof import('./team.js')> => import('./team.js');

export function defineTeamCommands(program: Command): void {
  program
    .command('export')
    .description('write your findings, marks, problems and coverage for a teammate, as JSON Lines')
    .addOption(projectOption())
    .option('--as <name>', "the name to go by (default: `person` in config.yaml, or else git's user.name)")
    .option('-o, --out <file>', 'where to write it (default: standard output)')
    .option('--json', 'with --out, print what the file holds as one JSON object')
    .action(lazy(async () => (await load()).exportFindings));

  program
    .command('import')
    .description("merge teammates' exports into your store")
    .argument('<files...>', 'files that `touchstone export` wrote, or folders of them')
    .addOption(jsonOption())
    .action(lazy(async () => (await load()).importFindings));

  program
    .command('team')
    .description('list the people whose exports you have imported')
    .addOption(jsonOption())
    .action(lazy(async () => (await load()).list))
    .command('remove')
    .description('delete all that was imported from someone')
    .argument('<name...>', 'a person, or the id of one of their stores')
    .addOption(jsonOption())
    .action(lazy(async () => (await load()).remove));
}
