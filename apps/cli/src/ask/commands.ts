import type { Command } from 'commander';
import { PATHS } from '../judge/flags.js';
import {
  agentOption,
  choiceOption,
  jsonOption,
  lazy,
  modelOptions,
  parseCount,
  projectOption,
  sinceOption,
} from '../terminal/flags.js';

export function defineAskCommands(program: Command): void {
  const ask = program
    .command('ask')
    .description('put a yes-or-no question to every session, or list the questions that were asked')
    .argument('[question]', 'the question, in quotes')
    .argument('[paths...]', PATHS)
    .addOption(projectOption())
    .addOption(agentOption())
    .addOption(sinceOption())
    .option('--session <ids...>', 'only these sessions; the start of an id is enough')
    .option('--exclude-automated', 'leave out the sessions that a program ran')
    .option('--limit <sessions>', 'only this many sessions, the newest', parseCount)
    .addOption(choiceOption('--by <what>', 'give a rate for each of these', ['agent', 'version', 'model', 'project']))
    .option('--afresh', 'ask sessions that have an answer again, and replace it')
    .option('--batch-tokens <tokens>', 'the most tokens in one packet (default: 60000)', parseCount)
    .option('--concurrency <calls>', 'calls at once (default: 3)', parseCount)
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./ask.js')).ask));
  for (const option of modelOptions()) ask.addOption(option);
}
