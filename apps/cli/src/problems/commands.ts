import type { Command } from 'commander';
import {
  choiceOption,
  jsonOption,
  lazy,
  modelOptions,
  moreAgentsOption,
  parseCount,
  projectOption,
  sinceOption,
} from '../terminal/flags.js';

const load = (): Promise<typeof import('./problems.js')> => import('./problems.js');

export function defineProblemCommands(program: Command): void {
  const problems = program
    .command('problems')
    .description("list the agent's habits, the most harmful first")
    .argument('[id]', 'a problem to show with its findings')
    .addOption(projectOption())
    .addOption(sinceOption())
    .option(
      '--limit <count>',
      'at most this many problems (default: 20, or all with --json), or findings of one',
      parseCount,
    )
    .option('--all', 'list the problems that were seen in only one session too')
    .addOption(
      choiceOption('--by <what>', 'give rates for each agent, version, model or person', [
        'agent',
        'version',
        'model',
        'person',
      ]),
    )
    .addOption(jsonOption())
    .optionsGroup('To group afresh:')
    .option('--regroup', 'have the model group all findings again, keeping what you set')
    .addOption(moreAgentsOption("also send these agents' findings, such as gemini or pi"))
    .action(lazy(async () => (await load()).problems));
  for (const option of modelOptions()) problems.addOption(option);

  problems
    .command('merge')
    .description('join problems into the first')
    .argument('<id>', 'the problem to keep')
    .argument('<ids...>', 'the problems to join to it')
    .addOption(jsonOption())
    .action(lazy(async () => (await load()).merge));

  problems
    .command('move')
    .description('move a finding into another problem')
    .argument('<finding>', "the finding's id")
    .argument('<id>', 'a problem, or `new` for one of its own')
    .addOption(jsonOption())
    .action(lazy(async () => (await load()).move));

  problems
    .command('rename')
    .description('give a problem a title that no model changes')
    .argument('<id>', 'the problem')
    .argument('<title...>', 'its new title')
    .addOption(jsonOption())
    .action(lazy(async () => (await load()).rename));

  for (const [name, what] of [
    ['confirm', 'right'],
    ['dismiss', 'wrong'],
  ] as const) {
    problems
      .command(name)
      .description(`mark every finding of some problems as ${what}`)
      .argument('<ids...>', 'the problems')
      .addOption(jsonOption())
      .action(lazy(async () => (await load())[name]));
  }
}
