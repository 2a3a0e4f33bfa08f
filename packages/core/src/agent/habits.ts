import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKS_FILE, type Check, describeCheck, readChecksFile } from '@touchstone/checks';
import {
  type Backtest,
  offeredChecks,
  type Proposal,
  readProposal,
  redactAll,
  suggestRemedy,
  takenOutTest,
  Work,
} from '@touchstone/fixes';
import { homeFolder, orUndefined, workingFolder } from '@touchstone/host';
import { redactFinding, type StoredFinding } from '@touchstone/ledger';
import { Grouping, type Problem } from '@touchstone/problems';
import { topOf } from '@touchstone/projects';
import { isAgreed, servedFindings, theOne } from './findings.js';
import { type AgentPage, type PageRequest, pageOf, type Serving, serve } from './serve.js';

/** A problem as far as it shows in the served project. Nothing in it comes from another. */
export interface Habit extends Pick<Problem, 'id' | 'title' | 'dimension' | 'severity' | 'sessions' | 'lastAt'> {
  readonly findings: number;
  /** The sentence that would have prevented it. */
  readonly rule: string;
}

/** A habit with its fix, and a page of its findings. */
export interface OpenedHabit extends AgentPage<StoredFinding> {
  readonly habit: Habit;
  readonly fix: {
    /** `derived` is what code makes of the quotes alone. */
    readonly state: 'applied' | 'proposed' | 'derived';
    readonly summary?: string;
    readonly checks: readonly Check[];
    readonly backtest?: Pick<Backtest, 'caught' | 'missed' | 'otherMatches'>;
  };
}

/** The habits that bear on some work, the closest first, each with the paths and commands that it bears on. */
export interface Lessons extends AgentPage<Habit & { readonly on: readonly string[] }> {
  /** Those of the project's own file of checks that bear on it. */
  readonly checks: readonly { readonly id: string; readonly summary: string; readonly message: string }[];
}

/** How many of a habit's latest findings are compared with the work. */
const MOST_COMPARED = 200;

/** Not masked yet. `ids` holds its own id, and those of the problems that were merged into it. */
type OwnProblem = Problem & { readonly ids: readonly string[] };

/** Problems are grouped across projects, so that they have the ids that the commands show, and then cut down. */
async function ownProblems(serving: Serving): Promise<OwnProblem[]> {
  const own = new Map((await servedFindings(serving, true)).map((finding) => [finding.id, finding]));
  if (own.size === 0) return [];
  const grouping = await Grouping.read(serving.ledger);
  const merged = [...grouping.books.problems.values()].filter(({ mergedInto }) => mergedInto);
  return grouping
    .within(({ id }) => own.has(id))
    .map((problem) => ({
      ...problem,
      findings: problem.findings.flatMap(({ id }) => own.get(id) ?? []),
      ids: [problem.id, ...merged.flatMap(({ id, mergedInto }) => (mergedInto === problem.id ? id : []))],
    }));
}

async function proposalOf(serving: Serving, { id, projects, findings }: Problem): Promise<Proposal | undefined> {
  const { ledger } = serving;
  const proposal = await readProposal(ledger, projects[0]?.id ?? '', { id, findingIds: findings.map((one) => one.id) });
  if (!proposal) return undefined;
  const behind = await ledger.findings.list({ ids: proposal.findingIds, dismissed: true });
  return behind.every((finding) => isAgreed(finding, serving)) ? proposal : undefined;
}

async function describe(serving: Serving, problem: Problem): Promise<Habit> {
  const { id, title, dimension, severity, sessions, lastAt, findings } = problem;
  const rule = (await proposalOf(serving, problem))?.instruction?.text ?? findings.find(({ fix }) => fix)?.fix ?? '';
  const words = redactAll({ title, rule }, serving.redactor);
  return { id, dimension, severity, sessions, lastAt, findings: findings.length, ...words };
}

async function fixOf(serving: Serving, problem: Problem): Promise<OpenedHabit['fix']> {
  const held = new Set(problem.findings.map(({ id }) => id));
  const isTakenOut = await takenOutTest(serving.ledger, serving.redactor);
  const applied = (await serving.ledger.fixes.list()).find(
    (fix) =>
      serving.projectIds.includes(fix.project.id) && fix.findingIds.some((id) => held.has(id)) && !isTakenOut(fix),
  );
  if (applied) return { state: 'applied', summary: applied.summary, checks: [] };
  const proposal = await proposalOf(serving, problem);
  if (proposal && (proposal.instruction || offeredChecks(proposal).length > 0)) {
    const { backtest: tested } = proposal;
    const backtest = tested && { caught: tested.caught, missed: tested.missed, otherMatches: tested.otherMatches };
    return { state: 'proposed', summary: proposal.instruction?.text, checks: offeredChecks(proposal), backtest };
  }
  return { state: 'derived', summary: suggestRemedy(problem).summary, checks: [] };
}

/** Lists the served project's habits, those that recur first. */
export async function agentHabits(request: PageRequest = {}): Promise<AgentPage<Habit>> {
  return serve(request, async (serving) =>
    pageOf(serving, request, await ownProblems(serving), (problem) => describe(serving, problem)),
  );
}

/** Opens one of them, by its id or that of one of its findings. It reads no log. */
export async function agentHabit(id: string, request: PageRequest = {}): Promise<OpenedHabit> {
  return serve(request, async (serving) => {
    const idsOf = ({ ids, findings }: OwnProblem): string[] => [...ids, ...findings.map((one) => one.id)];
    const problem = theOne(id, await ownProblems(serving), idsOf, 'habit');
    return {
      ...(await pageOf(serving, request, problem.findings, (finding) => redactFinding(finding, serving.redactor))),
      habit: await describe(serving, problem),
      fix: redactAll(await fixOf(serving, problem), serving.redactor),
    };
  });
}

/** The top of the checkout that is being worked in, or else of the served project's own. */
function rootOf({ projects, projectIds }: Serving): { root?: string; cwd?: string } {
  const here = projects.glance({ cwd: workingFolder() });
  if (projectIds.includes(projects.book.head(here.id))) return { root: topOf(here), cwd: here.cwd };
  return { root: projectIds.flatMap((id) => projects.checkouts(id))[0] };
}

/** What the served project's findings and checks say about some paths and shell commands. No command is run. */
export async function agentLessons(
  { paths = [], commands = [] }: { readonly paths?: readonly string[]; readonly commands?: readonly string[] },
  request: PageRequest = {},
): Promise<Lessons> {
  return serve(request, async (serving) => {
    const { ledger, redactor } = serving;
    const { root, cwd = root } = rootOf(serving);
    const work = new Work(paths, commands, { root: root ?? '/project', cwd: cwd ?? '/project', home: homeFolder() });
    const found: { problem: Problem; on: string[]; strength: number }[] = [];
    for (const problem of await ownProblems(serving)) {
      const proposal = await proposalOf(serving, problem);
      const bearings = (proposal ? offeredChecks(proposal) : []).flatMap((check) => work.ofCheck(check));
      const latest = problem.findings.slice(0, MOST_COMPARED);
      const contexts = await ledger.findings.contexts(latest.map(({ id }) => id));
      for (const finding of latest) {
        const context = contexts.get(finding.id) ?? [];
        if (!work.mayTouch(finding, context)) continue;
        const masked = redactFinding({ ...finding, context: context.filter(({ kind }) => kind === 'call') }, redactor);
        bearings.push(...work.ofFinding(masked, masked.context));
      }
      const strength = bearings.reduce((most, one) => Math.max(most, one.strength), 0);
      if (strength > 0) found.push({ problem, strength, on: [...new Set(bearings.map(({ on }) => on))] });
    }
    found.sort((a, b) => b.strength - a.strength);
    const file = root && join(root, CHECKS_FILE);
    const checks = ((file && existsSync(file) && orUndefined(() => readChecksFile(file))) || [])
      .filter((check) => work.ofCheck(check).length > 0)
      .map((check) => ({ id: check.id, summary: describeCheck(check), message: check.message }));
    return {
      ...(await pageOf(serving, request, found, async ({ problem, on }) => ({
        ...(await describe(serving, problem)),
        on,
      }))),
      checks: redactAll(checks, redactor),
    };
  });
}
