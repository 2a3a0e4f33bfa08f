import { readBindings } from '@touchstone/hook';
import { InputError } from '@touchstone/host';
import { STAGE_A_PROMPT } from '@touchstone/judge';
import type { Ledger } from '@touchstone/ledger';
import { keySources } from '@touchstone/models';
import {
  activePause,
  dailyBudgetProblem,
  doubtedSessions,
  type Plan,
  plannedPackets,
  planPass,
  requirePrice,
  runPass,
} from '@touchstone/pass';
import { describeWithheld, requireProject } from '@touchstone/projects';
import { noteChecked, settingsKey } from '../checked-settings.js';
import { type ChosenModel, chooseModel, type ModelFlags } from '../choose-model.js';
import { missedExclusionWarnings } from '../exclusion-warnings.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { type ShowView, type WebFlags, withMonitor } from '../monitor/monitor.js';
import { nothingNew } from '../output/nothing-new.js';
import { noLogsFound } from '../scan/scan.js';
import { type SetUp, setUp } from '../set-up.js';
import { ask } from '../terminal/ask.js';
import { count } from '../terminal/format.js';
import { interruptible } from '../terminal/interrupt.js';
import { withProgress } from '../terminal/progress.js';
import { plain, print, printJson, remark } from '../terminal/terminal.js';
import { keepHeapSmall } from '../tune-engine.js';
import { withLedger } from '../with-ledger.js';
import { describeEstimate } from './pass-text.js';
import { followPass, reportPass } from './report-pass.js';

export interface JudgeFlags extends WebFlags, ModelFlags {
  readonly judgeConfig?: string;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly project?: string;
  readonly since?: Date;
  readonly session?: string[];
  readonly doubted?: boolean;
  readonly excludeAutomated?: boolean;
  readonly ignoreBinding?: boolean;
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

/** Each id that was asked for must be the start of exactly one session's. */
async function requireSessions(given: readonly string[], { options, unread, withheld }: Plan): Promise<void> {
  const stored = given.length > 0 && !options.rejudge ? await options.ledger.logs.list() : [];
  const ids = new Set(
    [...stored, ...unread, ...withheld.map(({ log }) => log)].flatMap(({ session }) => session ?? []),
  );
  for (const start of given) {
    const meant = [...ids].filter((id) => id.startsWith(start));
    if (meant.length === 0)
      throw new InputError(
        `No log that can be judged holds a session "${start}": name its file or folder before the flags.`,
      );
    if (meant.length > 1 && !ids.has(start))
      throw new InputError(`More than one session starts with "${start}": give more of its id.`);
  }
}

function whyNothing({ filesFound, withheld, warnings }: Plan, paths: readonly string[], flags: JudgeFlags): string {
  if (withheld.length + warnings.length > 0) return 'There is nothing else to judge.';
  return filesFound === 0 ? noLogsFound(paths) : nothingNew(flags);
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
  const sessions = flags.doubted ? [...(await doubtedSessions(ledger)), ...(flags.session ?? [])] : flags.session;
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
      sessions,
      bindings: offline || flags.ignoreBinding ? [] : readBindings(),
      destination: described.destination,
      onRead: (done, all) => progress.update(done, all),
    }),
  );
  await requireSessions(flags.session ?? [], plan);
  for (const warning of new Set([...plan.unrecognised, ...plan.warnings, ...describeWithheld(plan.withheld, redactor)]))
    remark(warning);
  const orUsage = (code: ExitCode): ExitCode =>
    plan.unrecognised.length > 0 && code !== EXIT.interrupted ? EXIT.usage : code;
  for (const { shownPath, badLines } of plan.jobs.flat().filter((log) => log.badLines > 0)) {
    remark(`Skipped ${count(badLines, 'line')} of ${shownPath}: each line must be one JSON object, under 64 MiB.`);
  }
  const projects = [...plan.jobs.flat(), ...plan.withheld.map(({ log }) => log)].map((log) => log.project.name);
  for (const warning of await missedExclusionWarnings({ settings, redactor }, paths, projects)) remark(warning);
  const due = plan.estimate.batches > 0;
  if (!due && project !== undefined) await requireProject(project, plan.options);
  if (!due) remark(whyNothing(plan, paths, flags));
  else if (offline) remark(`Replaying ${described.name} from ${flags.replay}: nothing is sent.`);
  else announce(plan, described, dailyBudgetProblem(settings));
  if (!model) return orUsage(await dryRun(plan, described, flags.json));
  // A file that was edited meanwhile may not be what was read, and a replay checks no backend.
  if (key && !offline && key === settingsKey(paths, flags))
    noteChecked(key, settings, () => keySources(settings.judge));

  const sends = due && !offline;
  const pause = sends && activePause(await ledger.health());
  if (pause) remark(`Background judging is paused, and resumes if this pass succeeds. ${pause.reason}`);
  if (sends && !flags.yes && !(await ask('Go ahead?', 'sending logs to a model'))) {
    remark('Nothing was sent.');
    return orUsage(EXIT.done);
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
  const code = await reportPass(
    { ...result, unreadable: result.unreadable + plan.warnings.length },
    { ledger, redactor, json: flags.json, recordings: model.recordings?.counts },
  );
  const judged = new Set(plan.jobs.flat().map(({ session }) => session));
  const bare =
    result.batches > 0
      ? (await ledger.logs.judgedSessions()).filter(({ id, instructed }) => judged.has(id) && !instructed)
      : [];
  if (bare.length > 0) {
    remark(
      `${count(bare.length, 'session')} had no instruction file to be judged against. For logs from another machine, \`touchstone projects merge\` with a clone supplies them.`,
    );
  }
  return orUsage(code);
}

export async function judge(paths: string[], flags: JudgeFlags): Promise<ExitCode> {
  keepHeapSmall();
  const { judgeModel: model, batchTokens, concurrency, verify, excludeAutomated } = flags;
  const lookback = flags.lookback ? undefined : false;
  const key = settingsKey(paths, flags);
  const context = setUp({
    judgeConfigFile: flags.judgeConfig,
    flags: { model, batchTokens, concurrency, lookback, verify, excludeAutomated },
  });
  return withMonitor(flags, (show) =>
    withLedger((ledger) => judgeLogs(ledger, paths, flags, { ...context, key }, show), { create: !flags.dryRun }),
  );
}
