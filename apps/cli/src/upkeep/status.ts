import {
  describeInstallation,
  describePause,
  type HookStatus,
  type StatusResult,
  type StoredCall,
} from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { describeSpend, describeTally } from '../judge/pass-text.js';
import { bytes, count, number, shellWord, time } from '../terminal/format.js';
import { colour, fields, oneLine, print, printJson, table } from '../terminal/terminal.js';

export interface StatusFlags {
  readonly line?: boolean;
  readonly calls?: boolean;
  readonly json?: boolean;
}

function coverageRows(status: StatusResult): (readonly [string, string | undefined])[] {
  const { sessions, automated, withoutInstructions, unreadable, cleanUp } = status;
  const apart = (total: number): string => (total > 0 ? ` (${number(total)} automated)` : '');
  const known = `${bytes(status.unreadBytes)} in ${count(sessions.unread, 'session')}${apart(automated.unread)}`;
  const [none, some] =
    unreadable.length > 0
      ? ['unknown, as some logs cannot be read', `${known}, and whatever cannot be read`]
      : ['nothing', known];
  const bare =
    withoutInstructions > 0
      ? `\n${count(withoutInstructions, 'session')} without any instruction file, such as CLAUDE.md or AGENTS.md`
      : '';
  return [
    ['Judged', `${count(sessions.judged, 'session')}${apart(automated.judged)}, ${bytes(status.readBytes)}${bare}`],
    ['Unread', sessions.unread > 0 ? some : none],
    ...unreadable.map((reason) => ['Unreadable', colour.red(oneLine(reason))] as const),
    ...status.withheld.map((reason) => ['Not sent', colour.yellow(oneLine(reason))] as const),
    ['Clean-up', cleanUp ? colour.yellow(oneLine(cleanUp.message)) : undefined],
    ...status.warnings.map((warning) => ['Warning', colour.yellow(oneLine(warning))] as const),
  ];
}

function importedText({ teammates }: StatusResult): string | undefined {
  const total = (key: 'findings' | 'sessions'): number => teammates.reduce((sum, one) => sum + one[key], 0);
  if (teammates.length === 0) return undefined;
  return `${count(total('findings'), 'finding')} in ${count(total('sessions'), 'session')}, from ${count(teammates.length, 'teammate')} (\`touchstone team\` lists them)`;
}

function summary(status: StatusResult): string[] {
  const { findings, today, masks, lastRun, lastFailure, pause, smallContext, runningPid, dailyTokens, hook, budget } =
    status;
  const run =
    lastRun &&
    `${time(lastRun.startedAt)}, ${oneLine(lastRun.model)}: ${count(lastRun.findings, 'finding')} from ${describeTally(lastRun.tally)}`;
  return fields([
    ...coverageRows(status),
    [
      'Findings',
      `${number(findings.new)} new, ${number(findings.confirmed)} confirmed, ${number(findings.dismissed)} dismissed`,
    ],
    ['Imported', importedText(status)],
    ['Spend', describeSpend(status.spend) + (status.spend.calls > 0 ? ' (--calls lists them)' : '')],
    ['Today', `${number(today.inputTokens + today.outputTokens)} of ${number(dailyTokens)} tokens`],
    ['Budget', budget && !hook.problems.includes(budget.message) ? colour.red(budget.message) : undefined],
    [
      'Masked',
      Object.entries(masks)
        .map(([kind, total]) => `${number(total)} ${oneLine(kind)}`)
        .join(', ') || 'nothing',
    ],
    ['Last pass', run ?? undefined],
    [
      'Stopped',
      lastRun?.outcome === 'budget' && !budget && lastRun.progress?.reason
        ? oneLine(lastRun.progress.reason)
        : undefined,
    ],
    ['Running', runningPid ? `process ${runningPid}` : undefined],
    ...status.setAside.map(({ session, reason }) => ['Set aside', `${session}: ${oneLine(reason)}`] as const),
    ['Last failure', lastFailure ? `${time(lastFailure.at)}: ${oneLine(lastFailure.message)}` : undefined],
    ['Context', smallContext ? `${time(smallContext.at)}: ${oneLine(smallContext.message)}` : undefined],
    ['Paused', pause ? colour.red(oneLine(describePause(pause))) : undefined],
    ...hookRows(hook),
    ...status.lapsedBindings.map(
      ({ folder, destination }) =>
        [
          'Bound',
          oneLine(
            `${folder} has gone, and its hook with it. Its repository still goes only to ${destination}; \`touchstone hook uninstall --project ${shellWord(folder)}\` ends that.`,
          ),
        ] as const,
    ),
  ]);
}

function hookRows({ installations, problems, logFile }: HookStatus): (readonly [string, string])[] {
  const installed = installations.map((installation) => ['Hook', oneLine(describeInstallation(installation))] as const);
  const stopped = problems.map((problem) => ['Hook stopped', colour.red(oneLine(problem))] as const);
  if (installed.length + stopped.length === 0) return [['Hook', 'not installed']];
  return [...installed, ['Hook log', oneLine(logFile)], ...stopped];
}

function callTable(calls: readonly StoredCall[]): string[] {
  const rows = calls.map((call) => {
    const about = call.state === 'exact' ? '' : '~';
    const where = [
      time(call.at),
      call.stage + (call.failure ? ' (failed)' : ''),
      oneLine(call.model),
      oneLine(call.destination),
    ];
    return [
      ...where,
      call.hash.slice(0, 16),
      number(call.bytes),
      about + number(call.inputTokens),
      about + number(call.outputTokens),
    ];
  });
  return table(['Time', 'Stage', 'Model', 'Destination', 'SHA-256', 'Bytes', 'Tokens in', 'out'], rows, 5);
}

export async function status(paths: string[], flags: StatusFlags): Promise<ExitCode> {
  if (flags.line && !flags.json) print(await touchstone.statusLine());
  else {
    const state = await touchstone.status({ paths, calls: flags.json || flags.calls });
    if (flags.json) printJson(state);
    else print(...summary(state), ...(state.calls.length > 0 ? ['', ...callTable(state.calls)] : []));
  }
  return EXIT.done;
}
