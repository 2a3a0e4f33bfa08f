import { type Command, Option } from 'commander';
import { jsonOption, lazy, modelOptions, moreAgentsOption, parseCount } from '../terminal/flags.js';

export function defineRulesCommands(program: Command): void {
  const rules = program
    .command('rules')
    .description('count how often each rule of the instruction files applied and was broken')
    .argument('[folder]', "the project's folder (default: this one)")
    .argument('[paths...]', "log files or folders (default: the agents' own folders, and the judged logs)")
    .option('--enforce', 'test the checks of the most broken rules, and show what enforcing them would write')
    .addOption(new Option('--apply', 'enforce them, after asking').implies({ enforce: true }))
    .option('--limit <rules>', 'how many of the most broken rules to enforce (default: 5)', parseCount)
    .option('--reread', 'have the model read the files again, though they have not changed')
    .addOption(moreAgentsOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./rules.js')).rules));
  for (const option of modelOptions()) rules.addOption(option);
}
