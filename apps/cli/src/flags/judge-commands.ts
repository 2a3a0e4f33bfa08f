import type { Command } from 'commander';
import type { JudgeFlags } from '../commands/judge.js';
import type { JudgeBundleFlags } from '../commands/judge-bundle.js';
import type { ExitCode } from '../exit-code.js';
import { noOpenOption, portOption, webOption } from './monitor-commands.js';
import { failUnderOption, langOption } from './scorecard-commands.js';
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

const PATHS = "log files, or folders to search (default: Claude Code's and Codex's own)";

const FOR_LOGS = 'For logs:';
const FOR_BUNDLES = 'For a bundle:';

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
    return (await import('../commands/judge.js')).judge(paths, flags);
  }
  if (stray) command.error(`error: ${stray.long} is for logs and not for a bundle; remove it.`);
  if (paths.length > 0) command.error('error: judge takes either paths of logs or --bundle; give only one.');
  if (flags.bundle === '') command.error('error: --bundle is empty; give the folder that `touchstone eval` wrote.');
  return (await import('../commands/judge-bundle.js')).judgeBundleCommand(flags);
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
    .description('find where the work went wrong in unread sessions, or score a bundle')
    .argument('[paths...]', PATHS)
    .addOption(judgeConfigOption())
    .option('--judge-model <name>', 'the model that judges')
    .addOption(yesOption())
    .option('--dry-run', 'print what would be sent, and send nothing')
    .option('--record <dir>', 'save replies in this folder, and pay only for those that it lacks')
    .option('--replay <dir>', 'answer from the replies in this folder, and send nothing')
    .option('--concurrency <calls>', 'calls at once (default: 3)', parseCount)
    .option('--rejudge', "read sessions again from their start, keeping marks, or replace a bundle's verdicts")
    .addOption(webOption())
    .addOption(portOption())
    .addOption(noOpenOption())
    .addOption(jsonOption())
    .helpOption('-h, --help', 'display help for command')
    .optionsGroup(FOR_LOGS)
    .addOption(projectOption())
    .addOption(sinceOption())
    .option('--limit <sessions>', 'at most this many sessions, newest first', parseCount)
    .option('--budget <dollars>', 'spend at most this much', parseDollars)
    .option('--batch-tokens <tokens>', 'the most tokens in one packet (default: 60000)', parseCount)
    .option('--no-lookback', 'keep findings that cannot show where the expectation was set')
    .option('--verify', 'add a call that tries to refute each finding')
    .option('--no-verify', 'skip that call, whatever the config says')
    .optionsGroup(FOR_BUNDLES)
    .option('--bundle <dir>', 'score the answers in this folder, which `eval` wrote')
    .option('--pack <file>', "a pack to use in place of the bundle's own")
    .option('--no-redact', 'send prompts and answers as written, secrets included')
    .addOption(langOption())
    .addOption(failUnderOption())
    .option('--emit-events', 'write judge_events.jsonl in the bundle')
    .action(lazy(async () => judgeEither));
}
