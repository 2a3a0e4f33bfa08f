import type { Command } from 'commander';
import { jsonOption, lazy, parseCount, projectOption, sinceOption } from '../terminal/flags.js';

export function defineSessionCommands(program: Command): void {
  program
    .command('sessions')
    .description('list and search sessions, the latest first')
    .argument('[paths...]', "logs, or folders of them (default: the agents' own, and those that were judged)")
    .option('--search <words>', 'only those whose conversation holds all these words')
    .addOption(projectOption())
    .option('--agent <name>', "only this agent's")
    .addOption(sinceOption())
    .option('--with-findings', 'only those that have a finding')
    .option('--limit <sessions>', 'at most this many (default: 50 in a terminal, otherwise all)', parseCount)
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./sessions.js')).sessions));

  program
    .command('session')
    .description('print one whole session, redacted, with its findings in place')
    .argument('<id>', "a session's id or the start of it, or the id of one of its findings")
    .argument('[paths...]', "its log, or a folder that holds it, if that is not the agent's own")
    .option('--full', 'do not fold long output')
    .option('--no-backtest', "do not mark where the project's checks would have fired")
    .option('--from <step>', 'begin at this step', parseCount)
    .option('--limit <steps>', 'at most this many', parseCount)
    .option('--search <words>', 'say which steps hold all these words, and keep them unfolded')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./sessions.js')).session));
}
