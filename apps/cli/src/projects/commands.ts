import type { Command } from 'commander';
import { jsonOption, lazy } from '../terminal/flags.js';

const load = (): Promise<typeof import('./projects.js')> => import('./projects.js');

export function defineProjectCommands(program: Command): void {
  const projects = program.command('projects').description('list projects with their folders, and say which are one');

  projects
    .command('list', { isDefault: true })
    .description('list projects with their folders; this is what `projects` alone does')
    .argument('[paths...]', "logs to look at beside the agents' own")
    .addOption(jsonOption())
    .action(lazy(async () => (await load()).list));

  projects
    .command('merge')
    .description("join projects that are one repository, such as a teammate's logs and your clone")
    .argument('<project>', 'a name, an id or a folder')
    .argument('<others...>', 'the same; the last may be a clone that has no sessions')
    .addOption(jsonOption())
    .action(lazy(async () => (await load()).merge));

  projects
    .command('unmerge')
    .description('undo a merge')
    .argument('<project>', 'the one to take out, or the one that others were merged into')
    .addOption(jsonOption())
    .action(lazy(async () => (await load()).unmerge));

  projects
    .command('release')
    .description('let sessions be judged that were held back as perhaps part of an excluded project')
    .argument('[projects...]', 'names, ids or folders')
    .option('--all', 'every project that is held back')
    .addOption(jsonOption())
    .action(lazy(async () => (await load()).release));
}
