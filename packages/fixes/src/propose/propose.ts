import { isAbsolute } from 'node:path';
import { textTokens } from '@touchstone/batcher';
import { redactFinding, redactProject, type StoredProject } from '@touchstone/ledger';
import { costOf, type Model } from '@touchstone/models';
import {
  type Asker,
  Grouping,
  type Outline,
  type Problem,
  packetRoom,
  readWhole,
  resolveProblem,
  type Stop,
  scopeOf,
  stopFor,
} from '@touchstone/problems';
import { type ConsentOptions, LeftOut, Projects, projectsOpenTo } from '@touchstone/projects';
import { readInstructions } from '../apply/read-instructions.js';
import { type History, type HistoryOptions, projectHistory } from '../backtest/project-history.js';
import { storedIncident } from '../backtest/read-incidents.js';
import { runChecks } from '../backtest/run-checks.js';
import { chooseProject, foldersMeant } from '../choose-project.js';
import { loggedInstructions, titleIn } from '../plan-fix.js';
import { type Proposal, readProposal } from './proposal.js';
import { readEvidence } from './read-evidence.js';
import { REMEDY_PROMPT, remedyPacket } from './remedy-prompt.js';
import { RemedyWriter, type Task } from './remedy-writer.js';

export interface ProposeOptions extends HistoryOptions, ConsentOptions {
  readonly model: Pick<Model, 'price' | 'contextTokens'>;
  readonly ids?: readonly string[];
  readonly limit?: number;
  readonly project?: string;
  /** Imported findings may be sent too. */
  readonly withImported?: boolean;
  readonly signal?: AbortSignal;
}

/** A proposal that has just been stored. */
export interface Proposed extends Proposal {
  readonly title: string;
  readonly project: StoredProject;
  /** The command that shows it. */
  readonly command: string;
}

export interface ProposalsResult {
  readonly proposals: readonly Proposed[];
  readonly stop?: Stop;
}

export interface ProposalsPlan {
  readonly plan: {
    readonly problems: { id: string; title: string; project: string }[];
    readonly current: string[];
    readonly withheld: string[];
    readonly importsHeld: number;
    readonly system: string;
    readonly packets: string[];
    readonly tokens: number;
    readonly costUsd: number | null;
  };
  work(asker: Asker): Promise<ProposalsResult>;
}

/** One project's problems. They share each reading of its history. */
interface Batch {
  readonly project: StoredProject;
  readonly history: History;
  readonly tasks: readonly Task[];
}

const TOP = 10;
const MOST_PACKET_TOKENS = 28_000;
/** What a problem takes as a rule: a remedy and a revision, each with a sample of firings. */
const USUAL = { rounds: 2, firingsTokens: 7000, outputTokens: 1500 };

async function readBatch(
  project: StoredProject,
  problems: readonly Problem<Outline>[],
  grouping: Grouping,
  projects: Projects,
  options: ProposeOptions,
): Promise<Batch> {
  const { ledger, redactor, model, signal } = options;
  const history = await projectHistory(project, options, projects);
  const [root] = projects.checkouts(project.id, foldersMeant(options.project));
  const agents = [...new Set(['claude-code', ...history.logs.map(({ info }) => info.agent)])];
  // The person's own files are not the project's to rewrite.
  const files = root
    ? readInstructions(root, agents).filter(({ path }) => !isAbsolute(path))
    : await loggedInstructions(history, options);
  const instructions = files.map(({ path, text }) => ({ path, text: redactor.redact(text) }));
  const own = await Promise.all(
    problems.map(({ findings }) =>
      readWhole(
        ledger,
        findings.filter((one) => one.project.id === project.id),
      ),
    ),
  );
  const evidence = await readEvidence(
    history.logs.map((log) => log.open()),
    own.flat(),
    signal,
  );
  const room = packetRoom(model, REMEDY_PROMPT, MOST_PACKET_TOKENS);
  const tasks = problems.map(async (problem, index): Promise<Task> => {
    const findings = (own[index] ?? []).map((finding) => redactFinding(finding, redactor));
    const unlogged = findings.filter(({ id }) => !evidence.steps.has(id));
    const excerpts = await Promise.all(
      unlogged.map(async (one) =>
        storedIncident(one, redactFinding(await ledger.findings.get(one.id), redactor).context),
      ),
    );
    const title = redactor.redact(titleIn(grouping, problem.id, project.id));
    return { problemId: problem.id, projectId: project.id, title, findings, evidence, instructions, excerpts, room };
  });
  return { project: redactProject(project, redactor), history, tasks: await Promise.all(tasks) };
}

/** A call that fails ends only its own problem's revisions, and what was reached by then is stored. */
async function writeBatch(
  { project, history, tasks }: Batch,
  asker: Asker,
  { ledger, redactor, signal }: ProposeOptions,
  stops: Stop[],
): Promise<RemedyWriter[]> {
  const writers = tasks.map((task) => new RemedyWriter(task, asker));
  const incidents = tasks.flatMap(({ findings }) => findings);
  let due = writers;
  const forEachDue = async <Value>(step: (writer: RemedyWriter) => Promise<Value>): Promise<Value[]> => {
    const settled = await Promise.allSettled(due.map(step));
    for (const one of settled) if (one.status === 'rejected') stops.push(stopFor(one.reason, redactor, signal));
    due = due.filter((_, index) => settled[index]?.status === 'fulfilled');
    return settled.flatMap((one) => (one.status === 'fulfilled' ? [one.value] : []));
  };
  while (due.length > 0 && !stops.some(({ cause }) => cause !== 'failure')) {
    const checks = (await forEachDue((writer) => writer.write())).flat();
    const run = runChecks(checks, checks.length > 0 ? history.logs.map((log) => log.open()) : [], {
      incidents,
      signal,
    });
    await Promise.allSettled([run]);
    await forEachDue(async (writer) => {
      await writer.weigh(await run);
      await ledger.drafts.put(project.id, 'proposal', writer.task.problemId, writer.proposal);
    });
    due = due.filter(({ isDone }) => !isDone);
  }
  return writers;
}

/** Works out which problems a model would be asked to remedy, and with what. Nothing is sent or stored until `work`. */
export async function planProposals(given: ProposeOptions): Promise<ProposalsPlan> {
  const { ledger, redactor, ids = [], limit = TOP, withImported = false, agentConsent } = given;
  const [whole, projects, open] = [
    await Grouping.read(ledger),
    await Projects.read(ledger, redactor),
    await projectsOpenTo(given),
  ];
  const options = { ...given, leftOut: new LeftOut(projects, given, (await ledger.forgotten()).projects) };
  const scope = await scopeOf(ledger, redactor, { project: ids.length > 0 ? undefined : given.project });
  const agentOf = new Map((await ledger.logs.judgedSessions()).map(({ id, agent }) => [id, agent]));
  const isAgreed = ({ person, session }: Outline): boolean =>
    person === undefined ? (agentConsent?.covers(agentOf.get(session), session) ?? true) : withImported;
  const grouping = whole.keeping(isAgreed);
  const topOf = (some: Grouping): Problem<Outline>[] =>
    some
      .problems(scope)
      .filter(({ sessions }) => sessions > 1)
      .slice(0, limit);
  const asked = await Promise.all(ids.map((id) => resolveProblem(ledger, whole, id)));
  const named = asked.flatMap(({ id }) => grouping.problems().find((one) => one.id === id) ?? []);
  const held = (ids.length > 0 ? asked : topOf(whole))
    .flatMap(({ findings }) => findings)
    .filter((finding) => !isAgreed(finding) && open.has(finding.project.id));
  const ownHeld = held.filter(({ person }) => person === undefined);
  for (const { session } of ownHeld) agentConsent?.hold(agentOf.get(session) ?? '', session);
  const importsHeld = held.length - ownHeld.length;

  const [current, withheld]: [string[], string[]] = [[], []];
  const wanted = new Map<string, { project: StoredProject; problems: Problem<Outline>[] }>();
  for (const problem of new Set(ids.length > 0 ? named : topOf(grouping))) {
    const sendable = problem.projects.filter(({ id }) => open.has(id));
    const project = chooseProject(
      sendable.length > 0 && !given.project ? sendable : problem.projects,
      given.project,
      projects,
    );
    const findingIds = problem.findings.flatMap((one) => (one.project.id === project.id ? one.id : []));
    const earlier = ids.length === 0 && (await readProposal(ledger, project.id, { id: problem.id, findingIds }));
    if (!open.has(project.id)) withheld.push(problem.id);
    else if (earlier && findingIds.every((id) => earlier.findingIds.includes(id))) current.push(problem.id);
    else wanted.set(project.id, { project, problems: [...(wanted.get(project.id)?.problems ?? []), problem] });
  }
  const batches: Batch[] = [];
  for (const { project, problems } of wanted.values())
    batches.push(await readBatch(project, problems, grouping, projects, options));

  const packets = batches.flatMap(({ tasks }) => tasks.map((task) => remedyPacket(task, task.room, redactor)));
  const usage = {
    inputTokens:
      USUAL.rounds * packets.reduce((sum, packet) => sum + textTokens(REMEDY_PROMPT + packet) + USUAL.firingsTokens, 0),
    outputTokens: USUAL.rounds * packets.length * USUAL.outputTokens,
  };
  const problems = batches.flatMap(({ project, tasks }) =>
    tasks.map(({ problemId: id, title }) => ({ id, title, project: project.name })),
  );

  async function work(asker: Asker): Promise<ProposalsResult> {
    const stops: Stop[] = [];
    const ranked = grouping.problems();
    const proposed = await Promise.all(
      batches.map(async (batch) =>
        (await writeBatch(batch, asker, options, stops)).flatMap(({ task: { problemId }, proposal }) => {
          const { title = '', projects: places = [] } = ranked.find(({ id }) => id === problemId) ?? {};
          const command = `touchstone fix ${problemId}${places.length > 1 ? ` --project ${batch.project.id}` : ''}`;
          return proposal ? { ...proposal, title: redactor.redact(title), project: batch.project, command } : [];
        }),
      ),
    );
    const rank = ({ problemId }: Proposed): number => ranked.findIndex(({ id }) => id === problemId);
    return {
      proposals: proposed.flat().sort((a, b) => rank(a) - rank(b)),
      stop: stops.find(({ cause }) => cause !== 'budget') ?? stops[0],
    };
  }
  const tokens = usage.inputTokens + usage.outputTokens;
  return {
    plan: {
      problems,
      current,
      withheld,
      importsHeld,
      system: REMEDY_PROMPT,
      packets,
      tokens,
      costUsd: costOf(given.model.price, usage),
    },
    work,
  };
}
