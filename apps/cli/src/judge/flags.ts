import type { Command } from 'commander';
import {
  agentOption,
  failUnderOption,
  jsonOption,
  judgeConfigOption,
  langOption,
  noOpenOption,
  parseCount,
  parseDollars,
  portOption,
  projectOption,
  readOnlyOption,
  sinceOption,
  webOption,
  yesOption,
} from '../terminal/flags.js';

export const PATHS = "log files, or folders to search (default: the agents' own)";

export const FOR_LOGS = 'For logs:';
export const FOR_BUNDLES = 'For a bundle:';

/** Declares what `judge` takes, for the full command and for the check that it has nothing to do. */
export function withJudgeFlags(command: Command): Command {
  return command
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
    .addOption(readOnlyOption())
    .addOption(jsonOption())
    .helpOption('-h, --help', 'display help for command')
    .optionsGroup(FOR_LOGS)
    .addOption(projectOption())
    .addOption(agentOption())
    .addOption(sinceOption())
    .option('--session <ids...>', 'only these sessions; the start of an id is enough')
    .option('--doubted', 'only the sessions from which findings may be missing; use it with --rejudge')
    .option('--exclude-automated', 'leave out the sessions that a program ran')
    .option('--ignore-binding', 'also send projects that `hook install --project` bound to another model')
    .option('--limit <sessions>', 'at most this many sessions, newest first', parseCount)
    .option('--budget <dollars>', 'spend at most this much', parseDollars)
    .option('--batch-tokens <tokens>', 'the most tokens in one packet (default: 60000)', parseCount)
    .option('--no-lookback', 'keep findings that cannot show where the expectation was set')
    .option('--verify', 'add a call that corrects or drops each finding that does not hold')
    .option('--no-verify', 'skip that call, whatever the config says')
    .optionsGroup(FOR_BUNDLES)
    .option('--bundle <dir>', 'score the answers in this folder, which `eval` wrote')
    .option('--pack <file>', "a pack to use in place of the bundle's own")
    .option('--no-redact', 'send prompts and answers as written, secrets included')
    .addOption(langOption())
    .addOption(failUnderOption())
    .option('--emit-events', 'write judge_events.jsonl in the bundle');
}

export function nothingNew({
  project,
  agent,
  since,
}: {
  readonly project?: string;
  readonly agent?: unknown;
  readonly since?: Date;
}): string {
  const filters = [project !== undefined && '--project', agent && '--agent', since && '--since'].filter(Boolean);
  return `Nothing new to judge${filters.length > 0 ? ` within ${filters.join(' and ')}` : ''}.`;
}
