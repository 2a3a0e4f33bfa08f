import { type Command, Option } from 'commander';
import { defineProblemCommands } from '../problems/commands.js';
import { jsonOption, lazy, parseCount, projectOption, sinceOption } from '../terminal/flags.js';

export function defineFindingCommands(program: Command): void {
  program
    .command('findings')
    .description('list findings, newest first')
    .addOption(projectOption())
    .addOption(sinceOption())
    .option('--dimension <name>', 'only this main dimension')
    .option('--session <id>', 'only this session; the start of its id is enough')
    .option('--person <name>', 'only those imported from this teammate')
    .addOption(new Option('--own', 'only those judged on this machine').conflicts('person'))
    .option('--limit <findings>', 'at most this many', parseCount)
    .option('--all', 'dismissed findings too')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./findings.js')).findings));

  program
    .command('show')
    .description('show a finding with its quotes in the turns around them')
    .argument('<id>', 'a finding id, or its first four or more digits')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./findings.js')).show));

  program
    .command('confirm')
    .description('mark findings as right')
    .argument('<ids...>', 'ids of findings, or of problems for all their findings')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./findings.js')).confirm));

  program
    .command('dismiss')
    .description('mark findings as wrong, and hide them')
    .argument('<ids...>', 'ids of findings, or of problems for all their findings')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./findings.js')).dismiss));

  defineProblemCommands(program);

  program
    .command('forget')
    .description('remove a session or a project from the store, and never read it again')
    .argument('[session]', 'a session id, or its first four or more characters')
    .option('--session <id>', 'the same as the argument')
    .option('--project <name-or-path>', 'a whole project')
    .option('-y, --yes', 'go ahead without asking')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./findings.js')).forget));
}
