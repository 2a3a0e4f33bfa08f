import type { Command } from 'commander';
import type { ExitCode } from '../exit-code.js';
import type { JudgeBundleFlags } from '../rubric/judge-bundle-text.js';
import {
  jsonOption,
  judgeConfigOption,
  lazy,
  noOpenOption,
  portOption,
  readOnlyOption,
  webOption,
} from '../terminal/flags.js';
import { FOR_BUNDLES, FOR_LOGS, PATHS, withJudgeFlags } from './flags.js';
import type { JudgeFlags } from './judge.js';

/** Runs `judge` on one of its two inputs, and loads only that one's code. A flag of the other is refused. */
async function judgeEither(paths: string[], flags: JudgeFlags | JudgeBundleFlags, command: Command): Promise<ExitCode> {
  const isBundle = 'bundle' in flags;
  const stray = command.options.find(
    (option) =>
      option.helpGroupHeading === (isBundle ? FOR_LOGS : FOR_BUNDLES) &&
      command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (!isBundle) {
    if (stray) command.error(`error: ${stray.long} is for a bundle and not for logs; remove it, or add --bundle.`);
    return (await import('./judge.js')).judge(paths, flags);
  }
  if (stray) command.error(`error: ${stray.long} is for logs and not for a bundle; remove it.`);
  if (paths.length > 0) command.error('error: judge takes either paths of logs or --bundle; give only one.');
  if (flags.bundle === '') command.error('error: --bundle is empty; give the folder that `touchstone eval` wrote.');
  return (await import('../rubric/judge-bundle.js')).judgeBundleCommand(flags);
}

export function defineJudgeCommands(program: Command): void {
  program
    .command('demo')
    .description('run the whole flow on sample sessions, with recorded replies')
    .option('--keep', 'keep the scratch store, to try other commands on it')
    .option('--record <judge-config>', 'record the replies again from a real model')
    .addOption(webOption())
    .addOption(portOption())
    .addOption(noOpenOption())
    .addOption(readOnlyOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('../demo/demo.js')).demo));

  program
    .command('scan')
    .description('read logs without a model: what they hold, and what judging would cost')
    .argument('[paths...]', PATHS)
    .addOption(judgeConfigOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('../scan/scan.js')).scan));

  withJudgeFlags(program.command('judge'))
    .description('find where the work went wrong in unread sessions, or score a bundle')
    .action(lazy(async () => judgeEither));
}
