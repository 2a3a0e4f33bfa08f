import type { BacktestedCheck, BacktestRequest, BacktestResult } from '@touchstone/core';
import { realOrGiven, workingFolder } from '@touchstone/host';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { count, number, shellWord, time } from '../terminal/format.js';
import { withProgress } from '../terminal/progress.js';
import { colour, hang, oneLine, print, printJson, remark, table } from '../terminal/terminal.js';
import { reachLines } from './reach-text.js';

export interface BacktestFlags extends Pick<BacktestRequest, 'project' | 'since' | 'limit'> {
  readonly failOnFire?: boolean;
  readonly json?: boolean;
}

/** Beside the person's last words. `--json` has more. */
const STEPS_SHOWN = 4;
const LINE_LENGTH = 160;

const short = (line: string, most = LINE_LENGTH): string => (line.length > most ? `${line.slice(0, most)}…` : line);

function firingLines({
  session,
  at,
  text,
  line: matched,
  why,
  context,
}: BacktestedCheck['examples'][number]): string[] {
  const asked = context.findLastIndex((line) => line.startsWith('person: '));
  const from = Math.max(asked + 1, context.length - STEPS_SHOWN);
  const lead = [...context.slice(asked, asked + 1), ...(from > asked + 1 ? ['…'] : []), ...context.slice(from)];
  return [
    '',
    `  ${at ? `${time(at)}, session` : 'Session'} ${oneLine(session)}`,
    ...lead.map((line) => colour.dim(hang(line.startsWith(' ') ? '      ' : '    ', short(oneLine(line))))),
    hang(colour.yellow('  > '), short(oneLine(matched ?? text), 3 * LINE_LENGTH)),
    ...(why ? [hang('    ', oneLine(why))] : []),
  ];
}

function checkLines({ id, summary, enabled, fired, examples }: BacktestedCheck): string[] {
  if (fired === 0) return [];
  const more = fired - examples.length;
  return [
    hang('', `${colour.bold(id)}${enabled ? '' : ' (off)'}: ${oneLine(summary)}.`),
    ...examples.flatMap(firingLines),
    ...(more > 0 ? ['', colour.dim(`  And ${count(more, 'earlier firing')}, which --limit shows.`)] : []),
    '',
  ];
}

function row({ id, enabled, action, applied, fired, sessions, perHundredSessions }: BacktestedCheck): string[] {
  const rate = perHundredSessions ?? 0;
  const counts = [applied, fired, sessions].map(number);
  return [id, enabled ? action : 'off', ...counts, rate < 10 && rate > 0 ? rate.toFixed(1) : number(rate)];
}

function scopeLines(result: BacktestResult, paths: readonly string[], { since }: BacktestFlags): string[] {
  const { sessions, calls, projects, searched, logsGone } = result;
  const whose = projects ? projects.map(({ name }) => oneLine(name)).join(' and ') : 'all projects';
  const when = since ? ` since ${time(since.getTime())}` : '';
  const where = ` in ${searched.map(oneLine).join(' or ')}`;
  const scope = paths.length > 0 ? `${projects ? ` of ${whose}` : ''}${where}` : ` of ${whose}`;
  return [
    sessions > 0
      ? `Replayed ${count(sessions, 'session')}${scope}${when}, with ${count(calls, 'call')}.`
      : `No session${projects ? ` of ${whose}` : ''}${when} was found${where}, so nothing was replayed.`,
    ...(logsGone > 0 ? [`Left out ${count(logsGone, 'session')} for want of a readable log.`] : []),
    ...reachLines(result.logsOf).map((line) => hang('', line)),
  ];
}

function testLines(checks: readonly BacktestedCheck[]): string[] {
  const total = checks.reduce((sum, { tests }) => sum + tests.total, 0);
  const failures = checks.flatMap(({ id, tests }) => tests.failures.map((failure) => `${id}: ${oneLine(failure)}`));
  if (total === 0)
    return ['No check has examples. Add fires_on and quiet_on, which still test it once the logs are gone.'];
  if (failures.length === 0) return [`${count(total, 'example')} of ${number(total)} passed.`];
  return [
    colour.red(`${count(failures.length, 'example')} of ${number(total)} failed:`),
    ...failures.map((one) => hang('  ', one)),
  ];
}

function nextLine(file: string, { installsIn }: BacktestResult, failed: boolean): string {
  if (failed) return `Mend the check or its example, and run \`touchstone backtest ${shellWord(file)}\` again.`;
  if (!installsIn)
    return "Put these checks in a project's .touchstone/checks.yaml, and `touchstone checks install` there has its agents run them.";
  const folder = realOrGiven(installsIn) === realOrGiven(workingFolder()) ? '' : ` ${shellWord(installsIn)}`;
  return `\`touchstone checks install${folder}\` has the project's agents run these checks.`;
}

/** A gate that had nothing to look at, or could not look at all of it, has not been passed. */
function gate({ checks, sessions, logsGone }: BacktestResult, unrecognised: boolean): [ExitCode, string] {
  const active = checks.filter(({ enabled }) => enabled);
  const fired = active.flatMap(({ id, fired }) => (fired > 0 ? `${id} fired ${count(fired, 'time')}` : []));
  if (fired.length > 0) return [EXIT.gate, `Failed: ${fired.join(', ')}.`];
  if (active.length === 0)
    return [EXIT.usage, '--fail-on-fire has no check to hold the logs to: add one, or switch one on.'];
  if (sessions === 0)
    return [EXIT.usage, '--fail-on-fire found no session to check: name the folder that holds the logs of the run.'];
  if (unrecognised || logsGone > 0)
    return [EXIT.failed, 'No check fired, but not every log could be read: name only the logs of the run.'];
  return [EXIT.done, 'Passed: no check fired.'];
}

export async function backtest(file: string, paths: string[], flags: BacktestFlags): Promise<ExitCode> {
  let warned = false;
  const result = await withProgress('Replaying', (progress) =>
    touchstone.backtest(file, {
      ...flags,
      paths,
      onRead: (done, all) => progress.update(done, all),
      onWarning(message) {
        warned = true;
        progress.remark(message);
      },
    }),
  );
  const { checks, sessions } = result;
  const failed = checks.some(({ tests }) => tests.failures.length > 0);
  if (flags.json) {
    printJson(result);
    if (failed) remark(checks.flatMap(({ id, tests }) => tests.failures.map((one) => `${id}: ${one}`)).join('\n'));
  } else if (checks.length === 0)
    print(`${oneLine(file)} has no checks yet. \`touchstone propose\` has a model write some.`);
  else {
    const header = ['Check', 'Action', 'Applied', 'Fired', 'In sessions', 'Per 100 sessions'];
    print(
      ...checks.flatMap(checkLines),
      ...(sessions > 0 ? [...table(header, checks.map(row), 2), ''] : []),
      ...scopeLines(result, paths, flags),
      ...testLines(checks),
      ...(flags.failOnFire && !failed ? [] : [nextLine(file, result, failed)]),
    );
  }
  const [code, verdict] = flags.failOnFire ? gate(result, warned) : [EXIT.done];
  if (verdict && !(failed && code === EXIT.done)) remark(verdict);
  return failed && code === EXIT.done ? EXIT.failed : code;
}
