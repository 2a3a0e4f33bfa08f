import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type JudgeRequest, openTouchstone, replayModel, type Touchstone } from '@touchstone/core';
import { EXIT, type ExitCode } from '../exit-code.js';
import { findingDetail } from '../findings/text.js';
import { proposalLines, proposedLines } from '../fixes/proposal-text.js';
import { backtestLines, fixHeading, fixJson } from '../fixes/text.js';
import { passJson, reportPass } from '../judge/report-pass.js';
import { type WebFlags, withMonitor } from '../monitor/monitor.js';
import { overviewLines, problemJson } from '../problems/text.js';
import { scorecardJson, scorecardText } from '../rubric/scorecard-text.js';
import { colour, hang, print, printJson, remark } from '../terminal/terminal.js';

export interface DemoFlags extends WebFlags {
  readonly keep?: boolean;
  readonly record?: string;
  readonly json?: boolean;
}

/** What every part of the demo works with. With `json`, the parts print nothing, and their results are printed together. */
interface Stage {
  readonly app: Touchstone;
  readonly home: string;
  readonly judge: Pick<JudgeRequest, 'model' | 'judgeConfig' | 'record'>;
  readonly json?: boolean;
}

/** A recording is stale, or the model that is being recorded has failed. */
class DemoError extends Error {
  override readonly name = 'DemoError';
  readonly fault = 'run';
}

/** This module lies one folder below the package when built, and two in the source. */
const SAMPLES = fileURLToPath(new URL(import.meta.url.endsWith('.ts') ? '../../demo/' : '../demo/', import.meta.url));
const [SESSIONS, RECORDINGS] = [join(SAMPLES, 'sessions'), join(SAMPLES, 'recordings')];

function narrate({ json }: Stage, text: string): void {
  if (json) remark(text);
  else print(hang('', text));
}

/** Shows a command, and what it would print. */
function showCommand({ json }: Stage, command: string, ...lines: string[]): void {
  if (!json) print('', colour.bold(colour.cyan(`$ touchstone ${command}`)), ...lines);
}

/** Judges the sample sessions. */
async function demoLogs(stage: Stage): Promise<object> {
  const { pass } = await stage.app.judge({ ...stage.judge, paths: [SESSIONS] });
  const failure = pass?.stop?.message ?? pass?.setAside[0]?.reason ?? pass?.grouping?.stop?.message;
  if (failure || !pass) throw new DemoError(failure);
  showCommand(stage, 'judge');
  if (!stage.json) reportPass({ ...pass, withoutInstructions: 0 });
  return passJson(pass);
}

/** Lists the samples' habits, opens the evidence of one, and has its remedy written and tested. */
async function demoFix(stage: Stage): Promise<object> {
  const { app, judge, json } = stage;
  const overview = await app.problems();
  const { result } = await app.propose({ ...judge, paths: [SESSIONS], limit: 1 });
  const [proposal] = result?.proposals ?? [];
  if (!proposal?.backtest)
    throw new DemoError(result?.stop?.message ?? 'No check has earned its place: record the demo again.');
  const { fix } = await app.fix(proposal.problemId, { project: proposal.project.id, paths: [SESSIONS] });
  const evidence = await app.finding(fix.findings.at(-1) ?? '');
  showCommand(stage, 'problems', '', ...overviewLines(overview).slice(0, -1));
  showCommand(stage, `show ${evidence.id}`, '', ...findingDetail(evidence));
  showCommand(stage, 'propose --limit 1', '', ...proposedLines(proposal).slice(0, -1));
  showCommand(
    stage,
    `fix ${fix.problem}`,
    '',
    ...fixHeading(fix),
    ...backtestLines({ ...proposal.backtest, logsGone: [] }, true),
    ...proposalLines(proposal),
    '',
  );
  if (!json) narrate(stage, `The command also prints the diff. With --apply it would write ${fix.files.join(', ')}.`);
  return { problems: overview.problems.map(problemJson), fix: fixJson(fix) };
}

/** Scores sample answers to the pack that `init` writes. */
async function demoBundle(stage: Stage): Promise<object> {
  const [folder, starter] = [join(stage.home, 'bundle'), join(stage.home, 'starter')];
  await cp(join(SAMPLES, 'bundle'), folder, { recursive: true });
  await stage.app.init(starter);
  await cp(join(starter, 'pack.yaml'), join(folder, 'pack.yaml'));
  const { scorecard, stop, failures } = await stage.app.judgeBundle(folder, {
    ...stage.judge,
    concurrency: 12,
    emitEvents: true,
  });
  const failure = stop?.message ?? failures[0]?.reason;
  if (failure || !scorecard) throw new DemoError(failure);
  showCommand(stage, 'judge --bundle DIR');
  narrate(stage, '\nThe other input is a rubric. These answers were written as samples of two system prompts.\n');
  if (!stage.json) print(...scorecardText(scorecard, 'en'));
  return { scorecard: scorecardJson(scorecard) };
}

export async function demo(flags: DemoFlags): Promise<ExitCode> {
  const home = await mkdtemp(join(tmpdir(), 'touchstone-demo-'));
  const fresh = join(home, 'recordings');
  // The person's own settings would change the requests, and a recording answers only the request that it was made for.
  const app = openTouchstone({ dataFolder: home, env: flags.record ? undefined : {} });
  try {
    return await withMonitor(flags, async (show) => {
      const judge = flags.record ? { judgeConfig: flags.record, record: fresh } : { model: replayModel(RECORDINGS) };
      const stage = { app, home, judge, json: flags.json };
      const replies = judge.model
        ? `are recordings of ${judge.model.name}, so nothing is sent and nothing is spent`
        : 'are being recorded';
      narrate(
        stage,
        `This is the real pipeline on sample sessions, in a scratch store. The model's replies ${replies}.`,
      );
      const results = { ...(await demoLogs(stage)), ...(await demoFix(stage)), ...(await demoBundle(stage)) };
      if (flags.json) printJson(results);
      narrate(
        stage,
        '\nFor your own sessions, `touchstone scan` says what judging would cost, and `touchstone judge` asks before it sends. `touchstone init` starts a rubric.',
      );
      if (flags.record) {
        await rm(RECORDINGS, { recursive: true, force: true });
        await cp(fresh, RECORDINGS, { recursive: true });
      }
      if (flags.keep) remark(`The store and the bundle are kept: try TOUCHSTONE_HOME=${home} touchstone findings`);
      for (const view of ['sessions', 'judge', 'eval'] as const) {
        const bundle = view === 'sessions' ? undefined : join(home, 'bundle');
        // The person's exclusions and masks are not loaded, so their own logs must not be shown.
        await show(
          { view, bundle, logs: [SESSIONS] },
          (text) => remark(text.replace('Monitor:', `Monitor, ${view} view:`)),
          app,
        );
      }
      return EXIT.done;
    });
  } finally {
    if (!flags.keep) await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
