import { loadSettings, type Settings } from '@touchstone/config';
import { type HookStatus, readHookStatus } from '@touchstone/hook';
import type { Ledger, Pause, StoredCall } from '@touchstone/ledger';
import {
  activePause,
  budgetStopToday,
  dailyBudgetProblem,
  HOW_TO_RESUME,
  readStatus,
  type Status,
} from '@touchstone/pass';
import { EXIT, type ExitCode } from '../exit-code.js';
import { describeInstallation } from '../hook/text.js';
import { describeSpend, describeTally } from '../judge/pass-text.js';
import { setUp } from '../set-up.js';
import { bytes, count, number, time } from '../terminal/format.js';
import { colour, fields, oneLine, print, printJson, table } from '../terminal/terminal.js';
import { withLedger } from '../with-ledger.js';

export interface StatusFlags {
  readonly line?: boolean;
  readonly calls?: boolean;
  readonly json?: boolean;
}

export function describePause({ reason, since, until }: Pause): string {
  // The reason may end in a server's own words.
  const sentence = oneLine(reason).replace(/(?<![.!?…])$/, '.');
  return `since ${time(since)}${until ? `, until ${time(until)}` : ''}. ${sentence} ${HOW_TO_RESUME}`;
}

interface BudgetTrouble {
  readonly state: 'too small' | 'spent';
  readonly message: string;
}

async function budgetTrouble(ledger: Ledger, settings: Settings): Promise<BudgetTrouble | undefined> {
  const problem = dailyBudgetProblem(settings);
  if (problem) return { state: 'too small', message: problem };
  const stop = await budgetStopToday(ledger, settings.dailyTokens);
  return stop && { state: 'spent', message: `Stopped the last pass at ${time(stop.at)}. ${stop.message}` };
}

/** A status bar gets its line even while the config is broken. */
function settingsIfSound(): Settings | undefined {
  try {
    return loadSettings({});
  } catch {
    return undefined;
  }
}

/** Opens no log, since a status bar asks often. */
async function statusLine(ledger: Ledger, hook: HookStatus): Promise<string> {
  const { new: unmarked } = await ledger.findings.counts();
  const state = (await ledger.runningPid()) ? ', judging' : activePause(await ledger.health()) ? ', paused' : '';
  const settings = settingsIfSound();
  const trouble = settings && (await budgetTrouble(ledger, settings));
  const budget = trouble ? `, daily budget ${trouble.state}` : '';
  return `touchstone: ${count(unmarked, 'new finding')}${state}${budget}${hook.problems.length > 0 ? ', hook stopped' : ''}`;
}

function coverageRows(status: Status): (readonly [string, string | undefined])[] {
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
    ...status.withheld.map((reason) => ['Held back', colour.yellow(oneLine(reason))] as const),
    ['Clean-up', cleanUp ? colour.yellow(oneLine(cleanUp.message)) : undefined],
    ...status.warnings.map((warning) => ['Warning', colour.yellow(oneLine(warning))] as const),
  ];
}

function summary(status: Status, dailyTokens: number, hook: HookStatus, budget: BudgetTrouble | undefined): string[] {
  const { findings, today, masks, lastRun, lastFailure, pause, smallContext, runningPid } = status;
  const run =
    lastRun &&
    `${time(lastRun.startedAt)}, ${oneLine(lastRun.model)}: ${count(lastRun.findings, 'finding')} from ${describeTally(lastRun.tally)}`;
  return fields([
    ...coverageRows(status),
    [
      'Findings',
      `${number(findings.new)} new, ${number(findings.confirmed)} confirmed, ${number(findings.dismissed)} dismissed`,
    ],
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
    ['Running', runningPid ? `process ${runningPid}` : undefined],
    ...status.setAside.map(({ session, reason }) => ['Set aside', `${session}: ${oneLine(reason)}`] as const),
    ['Last failure', lastFailure ? `${time(lastFailure.at)}: ${oneLine(lastFailure.message)}` : undefined],
    ['Context', smallContext ? `${time(smallContext.at)}: ${oneLine(smallContext.message)}` : undefined],
    ['Paused', pause ? colour.red(describePause(pause)) : undefined],
    ...hookRows(hook),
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
  const hook = readHookStatus();
  await withLedger(async (ledger) => {
    if (flags.line && !flags.json) return print(await statusLine(ledger, hook));
    const { settings, redactor } = setUp();
    const state = await readStatus(ledger, redactor, { ...settings, paths });
    const budget = await budgetTrouble(ledger, settings);
    const stored = flags.json || flags.calls ? await ledger.spending.calls() : [];
    const calls = stored.map((call) => ({ ...call, failure: call.failure && redactor.redact(call.failure) }));
    if (flags.json)
      return printJson({
        ...state,
        dailyTokens: settings.dailyTokens,
        budget: budget ?? null,
        line: await statusLine(ledger, hook),
        hook,
        calls,
      });
    print(
      ...summary(state, settings.dailyTokens, hook, budget),
      ...(calls.length > 0 ? ['', ...callTable(calls)] : []),
    );
  });
  return EXIT.done;
}
