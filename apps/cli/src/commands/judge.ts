import { STAGE_A_PROMPT } from '@touchstone/judge';
import type { Ledger } from '@touchstone/ledger';
import { keySources } from '@touchstone/models';
import {
  activePause,
  dailyBudgetProblem,
  type Plan,
  plannedPackets,
  planPass,
  requirePrice,
  requireProject,
  runPass,
} from '@touchstone/pipeline';
import { noteChecked, settingsKey } from '../checked-settings.js';
import { type ChosenModel, chooseModel, type ModelFlags } from '../choose-model.js';
import { missedExclusionWarnings } from '../exclusion-warnings.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { interruptible } from '../interruptible.js';
import { ask } from '../output/ask.js';
import { count } from '../output/format.js';
import { nothingNew } from '../output/nothing-new.js';
import { describeEstimate } from '../output/pass-text.js';
import { withProgress } from '../output/progress.js';
import { plain, print, printJson, remark } from '../output/terminal.js';
import { type SetUp, setUp } from '../set-up.js';
import { keepHeapSmall } from '../tune-engine.js';
import { type ShowView, type WebFlags, withMonitor } from '../web/with-monitor.js';
import { withLedger } from '../with-ledger.js';
import { followPass, reportPass } from './report-pass.js';
import { noLogsFound } from './scan.js';

export interface JudgeFlags extends WebFlags, ModelFlags {
  readonly judgeConfig?: string;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly project?: string;
  readonly since?: Date;
  readonly limit?: number;
  readonly budget?: number;
  readonly batchTokens?: number;
  readonly concurrency?: number;
  /** False after `--no-lookback`. */
  readonly lookback: boolean;
  readonly verify?: boolean;
  readonly rejudge?: boolean;
  readonly json?: boolean;
}

function announce(
  { estimate, heldBack, options }: Plan,
  model: ChosenModel['described'],
  budgetProblem: string | undefined,
): void {
  remark(`To judge: ${describeEstimate(estimate)}.`);
  remark(
    `It goes to ${model.name} at ${model.destination}, with secrets masked: your prompts, the agent's messages and commands, excerpts of its edits and output, and its instructions. --dry-run shows the packets.`,
  );
  if (heldBack > 0) remark(`--limit leaves ${count(heldBack, 'more log')} for later.`);
  if (budgetProblem) remark(budgetProblem);
  else if (estimate.inputTokens > options.dailyTokens) {
    remark('That is more than the daily budget (daily_tokens), so the pass may stop early. Newest sessions go first.');
  }
}

async function dryRun(plan: Plan, model: ChosenModel['described'], json: boolean | undefined): Promise<ExitCode> {
  const packets = [];
  let number = 0;
  for await (const packet of plannedPackets(plan)) {
    if (json) packets.push(packet);
    else
      print(
        `──── packet ${++number} of ${plan.estimate.batches} ────`,
        process.stdout.isTTY ? plain(packet.text) : packet.text,
      );
  }
  if (json)
    printJson({
      model: model.name,
      destination: model.destination,
      estimate: plan.estimate,
      system: STAGE_A_PROMPT,
      packets,
    });
  remark('This was a dry run: nothing was sent or stored.');
  return EXIT.done;
}

async function judgeLogs(
  ledger: Ledger,
  paths: string[],
  flags: JudgeFlags,
  { settings, redactor, key }: SetUp & { readonly key?: string },
  show: ShowView,
): Promise<ExitCode> {
  const { described, offline, create } = chooseModel({ settings, redactor }, flags);
  requirePrice(described, flags.budget);
  const model = flags.dryRun ? undefined : create();
  const { project, since, limit, rejudge } = flags;
  const plan = await withProgress('Reading', (progress) =>
    planPass({
      ...settings,
      ledger,
      redactor,
      model: described,
      paths,
      project,
      since,
      limit,
      rejudge,
      onRead: (done, all) => progress.update(done, all),
    }),
  );
  for (const warning of plan.warnings) remark(warning);
  for (const { shownPath, badLines } of plan.jobs.flat().filter((log) => log.badLines > 0)) {
    remark(`Skipped ${count(badLines, 'line')} of ${shownPath}: each line must be one JSON object, under 64 MiB.`);
  }
  const projects = plan.jobs.flat().map((log) => log.project.name);
  for (const warning of await missedExclusionWarnings({ settings, redactor }, paths, projects)) remark(warning);
  const due = plan.estimate.batches > 0;
  if (!due && project !== undefined) await requireProject(project, plan.options);
  if (!due) remark(plan.filesFound === 0 ? noLogsFound(paths) : nothingNew(flags));
  else if (offline) remark(`Replaying ${described.name} from ${flags.replay}: nothing is sent.`);
  else announce(plan, described, dailyBudgetProblem(settings));
  if (!model) return dryRun(plan, described, flags.json);
  // A file that was edited meanwhile may not be what was read, and a replay checks no backend.
  if (key && !offline && key === settingsKey(paths, flags))
    noteChecked(key, settings.excludeProjects, () => keySources(settings.judge));

  const sends = due && !offline;
  const pause = sends && activePause(await ledger.health());
  if (pause) remark(`Background judging is paused, and resumes if this pass succeeds. ${pause.reason}`);
  if (sends && !flags.yes && !(await ask('Go ahead?', 'sending logs to a model'))) {
    remark('Nothing was sent.');
    return EXIT.done;
  }
  await show({ view: 'sessions', setUp: { settings, redactor } });
  const result = await interruptible((signal) =>
    withProgress('Judging', (progress) =>
      runPass(plan, {
        ...settings,
        model,
        trigger: 'manual',
        budgetUsd: flags.budget,
        signal,
        onEvent: followPass(progress),
      }),
    ),
  );
  return reportPass(
    { ...result, unreadable: result.unreadable + plan.warnings.length },
    { ledger, redactor, json: flags.json, recordings: model.recordings?.counts },
  );
}

export async function judge(paths: string[], flags: JudgeFlags): Promise<ExitCode> {
  keepHeapSmall();
  const { judgeModel: model, batchTokens, concurrency, verify } = flags;
  const lookback = flags.lookback ? undefined : false;
  const key = settingsKey(paths, flags);
  const context = setUp({
    judgeConfigFile: flags.judgeConfig,
    flags: { model, batchTokens, concurrency, lookback, verify },
  });
  return withMonitor(flags, (show) =>
    withLedger((ledger) => judgeLogs(ledger, paths, flags, { ...context, key }, show), { create: !flags.dryRun }),
  );
}
