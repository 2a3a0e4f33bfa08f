import { readBindings } from '@touchstone/hook';
import { InputError, usablePath } from '@touchstone/host';
import { inLanguage, STAGE_A_PROMPT, STAGE_B_PROMPT } from '@touchstone/judge';
import { type Ledger, redactFinding, type StoredFinding } from '@touchstone/ledger';
import { keySources, type ReplayCounts } from '@touchstone/models';
import {
  activePause,
  dailyBudgetProblem,
  doubtedSessions,
  EMPTY_PASS,
  type Estimate,
  type PassEvent,
  type PassOptions,
  type PassResult,
  type Plan,
  type PlannedPacket,
  plannedPackets,
  planPass,
  requirePrice,
  runPass,
} from '@touchstone/pass';
import {
  type GroupingPlan,
  type GroupingResult,
  groupFindings,
  HABITS_PROMPT,
  planGrouping,
} from '@touchstone/problems';
import { describeWithheld, requireProject } from '@touchstone/projects';
import { defaultLogFolders } from '@touchstone/transcripts';
import { type AgentsRequest, planWithAgents } from '../agents-consent.js';
import { missedExclusionWarnings } from '../exclusion-warnings.js';
import { type ImportsRequest, planWithImports } from '../imports-consent.js';
import { type SetUp, setUp } from '../set-up.js';
import { withLedger } from '../store.js';
import { count } from '../wording.js';
import { chooseModel, type ModelChoice } from './choose-model.js';
import { type JudgeSelection, noteChecked, settingsKey } from './idle.js';
import { offerPassages, type PassagesRequest } from './offer-passages.js';

export interface JudgeRequest extends AgentsRequest, JudgeSelection, ModelChoice, ImportsRequest, PassagesRequest {
  /** Only the sessions whose ids begin with one of these. */
  readonly sessions?: readonly string[];
  /** Only the sessions from which findings may be missing. */
  readonly doubted?: boolean;
  /** Also sends projects that a hook binds to another destination. */
  readonly ignoreBinding?: boolean;
  /** Reads sessions again from their start. Marks stay. */
  readonly rejudge?: boolean;
  /** Sends and stores nothing, and gives each packet to `onPacket`. */
  readonly dryRun?: boolean;
  readonly signal?: AbortSignal;
  /** Called when the judging is over and findings go to be grouped. */
  readonly onGroup?: () => void;
  readonly onRead?: (bytes: number, totalBytes: number) => void;
  readonly onPlan?: (plan: JudgePlan) => void;
  readonly onPacket?: (packet: PlannedPacket, plan: JudgePlan) => void;
  /** Asked before anything is sent. Without it, calling `judge` is the consent. */
  readonly confirm?: (plan: JudgePlan) => boolean | Promise<boolean>;
  readonly onStart?: () => unknown;
  readonly onEvent?: (event: PassEvent) => void;
}

/** What a pass would send, and where. */
export interface JudgePlan {
  readonly model: string;
  readonly destination: string;
  readonly estimate: Estimate;
  /** Whether passages of files that the agent read are among what is sent. */
  readonly fileContents: boolean;
  /** The first stage's instructions. */
  readonly system: string;
  /** Only recordings answer, so nothing is sent. */
  readonly offline: boolean;
  readonly searched: readonly string[];
  readonly filesFound: number;
  /** Findings from earlier passes that wait to be grouped, and would be sent for that. */
  readonly ungrouped: number;
  /** Imported findings that wait too, and that the user has not let go to this destination. */
  readonly importsHeld: number;
  /** Logs that `limit` leaves for a later pass. */
  readonly leftForLater: number;
  /** Logs that may not be sent, and logs or folders that cannot be read. */
  readonly skipped: number;
  /** Files that were named, and are no logs. */
  readonly unrecognised: number;
  /** Why the daily budget may not be enough. */
  readonly budgetWarning?: string;
  /** Why background judging is paused. */
  readonly paused?: string;
}

export interface JudgedPass extends Omit<PassResult, 'findings'> {
  /** The new ones, as they are stored, newest first. */
  readonly findings: readonly StoredFinding[];
  /** Sessions that were judged without any instruction file. */
  readonly withoutInstructions: number;
  /** Absent if no finding was there to be grouped. */
  readonly grouping?: GroupingResult;
  readonly recordings?: ReplayCounts;
}

export interface JudgeResult {
  readonly plan: JudgePlan;
  /** Absent after a dry run, or when `confirm` said no. */
  readonly pass?: JudgedPass;
}

/** Each id that was asked for must be the start of exactly one session's. */
async function requireSessions(given: readonly string[], { options, unread, withheld }: Plan): Promise<void> {
  const stored = given.length > 0 && !options.rejudge ? await options.ledger.logs.list() : [];
  const logs = [...stored, ...unread, ...withheld.map(({ log }) => log)];
  const ids = new Set(logs.flatMap(({ session }) => session ?? []));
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

async function warningsOn(plan: Plan, context: SetUp): Promise<Set<string>> {
  const logs = plan.jobs.flat();
  const damaged = logs.flatMap(({ shownPath, badLines }) =>
    badLines > 0
      ? `Skipped ${count(badLines, 'line')} of ${shownPath}: each line must be one JSON object, under 64 MiB.`
      : [],
  );
  const projects = [...logs, ...plan.withheld.map(({ log }) => log)].map(({ project }) => project.name);
  const missed = await missedExclusionWarnings(context, plan.options.paths ?? [], projects);
  return new Set([
    ...plan.unrecognised,
    ...plan.warnings,
    ...describeWithheld(plan.withheld, context.redactor),
    ...damaged,
    ...missed,
  ]);
}

async function asStored(
  result: PassResult,
  { options: { ledger, redactor }, jobs, warnings }: Plan,
): Promise<JudgedPass> {
  const ids = result.findings.map(({ id }) => id);
  const findings = ids.length > 0 ? await ledger.findings.list({ ids }) : [];
  const due = new Set(jobs.flat().flatMap(({ session, windows }) => (windows > 0 ? session : [])));
  const judged = result.batches > 0 ? await ledger.logs.judgedSessions() : [];
  return {
    ...result,
    unreadable: result.unreadable + warnings.length,
    findings: findings.map((finding) => redactFinding(finding, redactor)),
    withoutInstructions: judged.filter(({ id, instructed }) => due.has(id) && !instructed).length,
  };
}

async function judgeIn(ledger: Ledger, context: SetUp, request: JudgeRequest, key?: string): Promise<JudgeResult> {
  const { settings, redactor } = context;
  const { project, since, limit, rejudge, budget, signal, onRead } = request;
  const { described, offline, create } = chooseModel(context, request, {
    stage_a: STAGE_A_PROMPT,
    stage_b: STAGE_B_PROMPT,
    habits: HABITS_PROMPT,
  });
  requirePrice(described, budget);
  const model = request.dryRun ? undefined : create();
  const paths = request.paths?.map(usablePath) ?? [];
  const sessions = request.doubted
    ? [...(await doubtedSessions(ledger)), ...(request.sessions ?? [])]
    : request.sessions;
  const consent = { ...request, paths, destination: described.destination, offline };
  const groupingPlan = async (plan: Plan, withImported: boolean, newIds?: readonly string[]): Promise<GroupingPlan> => {
    // A replay sends nothing, so it does not matter where a project has been.
    const projects = offline ? await ledger.logs.projects() : plan.unread.map((log) => log.project);
    const select = project === undefined ? undefined : plan.options.projects.named(project).all;
    return planGrouping({
      ...plan.options,
      projectIds: projects.map(({ id }) => id),
      newIds,
      withImported,
      select: select && (({ projectId }) => select.has(projectId)),
    });
  };
  const isWaiting = (await ledger.problems.waiting({ team: settings.sendImported !== false })) > 0;
  const { planned, heldAgents } = await planWithAgents(ledger, settings, consent, async (agentConsent) => {
    const plan = await planPass({
      ...settings,
      ...{ ledger, redactor, paths, project, since, limit, rejudge, sessions, signal, onRead, agentConsent },
      agents: request.agents,
      model: described,
      bindings: offline || request.ignoreBinding ? [] : readBindings(),
      destination: described.destination,
    });
    const { planned: backlog, withImported } = await planWithImports(
      ledger,
      context,
      consent,
      async (withImported) => (isWaiting ? groupingPlan(plan, withImported) : { findings: 0, importsHeld: 0 }),
      ({ importsHeld }) => importsHeld,
    );
    // A yes to more agents plans again, and must not ask this twice.
    consent.confirmImports = undefined;
    return { plan, backlog, withImported };
  });
  const { backlog, withImported } = planned;
  const plan = model && !offline ? await offerPassages(planned.plan, request) : planned.plan;
  const { estimate } = plan;
  const ungrouped = backlog.findings;
  const isOverBudget = estimate.inputTokens > settings.dailyTokens;
  const shown: JudgePlan = {
    model: described.name,
    destination: described.destination,
    ...{ estimate, system: inLanguage(STAGE_A_PROMPT, settings.language), offline },
    fileContents: plan.options.fileContents === true,
    searched: paths.length > 0 ? paths : defaultLogFolders(),
    filesFound: plan.filesFound,
    ungrouped,
    importsHeld: settings.sendImported === false ? 0 : backlog.importsHeld,
    leftForLater: plan.heldBack,
    skipped: heldAgents.reduce((sum, held) => sum + held.sessions, plan.withheld.length + plan.warnings.length),
    unrecognised: plan.unrecognised.length,
    budgetWarning:
      dailyBudgetProblem(settings) ??
      (isOverBudget
        ? 'That is more than the daily budget (daily_tokens), so the pass may stop early. Newest sessions go first.'
        : undefined),
    paused: activePause(await ledger.health())?.reason,
  };
  if (signal?.aborted) {
    return {
      plan: shown,
      pass: await asStored({ ...EMPTY_PASS, stop: { cause: 'interrupted', message: 'Interrupted.' } }, plan),
    };
  }
  await requireSessions(request.sessions ?? [], plan);
  for (const warning of await warningsOn(plan, context)) request.onWarning?.(warning);
  if (estimate.batches === 0 && project !== undefined) await requireProject(project, plan.options);
  request.onPlan?.(shown);
  if (!model) {
    for await (const packet of plannedPackets(plan)) request.onPacket?.(packet, shown);
    return { plan: shown };
  }

  // A file that was edited meanwhile may not be what was read, and a replay checks no backend.
  if (key && !offline && !request.model && key === settingsKey(request))
    noteChecked(key, settings, () => keySources(settings.judge));
  const isDue = estimate.batches + ungrouped > 0;
  if (isDue && !offline && (await request.confirm?.(shown)) === false) return { plan: shown };
  await request.onStart?.();
  let grouping: GroupingResult | undefined;
  const finish: PassOptions['finish'] = async (run, { findings }) => {
    const due = await groupingPlan(
      plan,
      withImported,
      findings.map(({ id }) => id),
    );
    if (due.findings === 0) return;
    request.onGroup?.();
    grouping = await groupFindings(due, run, model, signal);
  };
  const result = await runPass(plan, {
    finish: isDue ? finish : undefined,
    ...settings,
    model,
    trigger: 'manual',
    budgetUsd: budget,
    signal,
    onEvent: request.onEvent,
  });
  return { plan: shown, pass: { ...(await asStored(result, plan)), grouping, recordings: model.recordings?.counts } };
}

/** Finds where the work went wrong in the sessions that are unread, and stores it. */
export async function judge(request: JudgeRequest = {}): Promise<JudgeResult> {
  const { judgeModel: model, batchTokens, concurrency, lookback, verify, excludeAutomated } = request;
  const key = settingsKey(request);
  const context = setUp({
    judgeConfigFile: request.judgeConfig,
    flags: { model, batchTokens, concurrency, lookback, verify, excludeAutomated },
  });
  return withLedger((ledger) => judgeIn(ledger, context, request, key), { create: !request.dryRun });
}
