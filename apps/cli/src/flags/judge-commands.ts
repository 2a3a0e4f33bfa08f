import type { Command } from 'commander';
import {
  jsonOption,
  judgeConfigOption,
  lazy,
  parseCount,
  parseDollars,
  projectOption,
  sinceOption,
  yesOption,
} from './shared.js';

const PATHS = "log files, or folders to search (default: Claude Code's own)";

export function defineJudgeCommands(program: Command): void {
  program
    .command('demo')
    .description('run the whole flow on sample sessions, with recorded replies')
    .option('--keep', 'keep the scratch store, to try other commands on it')
    .option('--record <judge-config>', 'record the replies again from a real model')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('../commands/demo.js')).demo));

  program
    .command('scan')
    .description('read logs without a model: what they hold, and what judging would cost')
    .argument('[paths...]', PATHS)
    .addOption(judgeConfigOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('../commands/scan.js')).scan));

  program
    .command('judge')
    .description('find where the work went wrong in the sessions that are still unread')
    .argument('[paths...]', PATHS)
    .addOption(judgeConfigOption())
    .option('--judge-model <name>', 'the model that judges')
    .addOption(yesOption())
    .option('--dry-run', 'print the packets and send nothing')
    .addOption(projectOption())
    .addOption(sinceOption())
    .option('--limit <sessions>', 'at most this many sessions, newest first', parseCount)
    .option('--budget <dollars>', 'spend at most this much', parseDollars)
    .option('--batch-tokens <tokens>', 'the most tokens in one packet (default: 60000)', parseCount)
    .option('--concurrency <calls>', 'calls at once (default: 3)', parseCount)
    .option('--no-lookback', 'keep findings that cannot show where the expectation was set')
    .option('--rejudge', 'read sessions again from their start; marks are kept')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('../commands/judge.js')).judge));
}
