import { setImmediate } from 'node:timers/promises';
import { followUp, isUserFixTakenOut, offeredChecks } from '@touchstone/fixes';
import { type StoreReader, UnknownIdError } from '@touchstone/ledger';
import { describeProblem, Grouping, type Outline, type Problem, resolveGroup, Sessions } from '@touchstone/problems';
import type { Redactor } from '@touchstone/redact';
import type { ProblemIndex, ProblemRow, ProjectFix } from '@touchstone/views';
import { fixesOf, type KnownFix, leadingFix, proposalOf, readFixes } from '../report/describe-fixes.js';
import { reportProblem } from '../report/report-problem.js';

export type ReadStore = <Result>(query: (reader: StoreReader) => Promise<Result>) => Promise<Result>;

const FIRST_PROBLEMS = 200;
const [WEEKS, WEEK_MS] = [12, 7 * 86_400_000];

/** All projects, or one. */
interface Scope {
  readonly problems: readonly Problem<Outline>[];
  readonly sessions: Sessions;
  readonly fixes: readonly KnownFix[];
}

const projectFix = ({ project, appliedAt, takenOut, ...fix }: KnownFix): ProjectFix => ({
  ...{ at: appliedAt, project: project.name, project_id: project.id },
  ...{ follow_up: fix.followUp, taken_out: takenOut },
});

function countWeeks({ findings }: Problem<Outline>, latest: number): number[] {
  const ages = findings.map(({ time }) => Math.floor((latest - time) / WEEK_MS));
  return Array.from({ length: WEEKS }, (_, week) => ages.filter((age) => age === WEEKS - 1 - week).length);
}

/** Groups the store's findings once. A problem is put into words only when it is asked for. */
export async function indexProblems(read: ReadStore, redactor: Redactor): Promise<ProblemIndex> {
  const { grouping, allFixes, userFixes, judged } = await read(async (reader) => {
    const grouping = await Grouping.read(reader);
    const allFixes = await readFixes(reader, redactor, await reader.fixes.list(), grouping);
    const userFixes = await reader.fixes.user.list();
    return { grouping, allFixes, userFixes, judged: await reader.logs.judgedSessions({ team: true }) };
  });
  const latest = grouping.findings.reduce((most, { time }) => Math.max(most, time || 0), 0);
  let scoped: { project: string; scope: Scope } | undefined;

  function scopeOf(project = ''): Scope {
    if (scoped?.project === project) return scoped.scope;
    const scope = {
      problems: grouping.problems(project ? { projectIds: [project] } : {}),
      sessions: new Sessions(judged.filter(({ projectId }) => !project || projectId === project)),
      fixes: allFixes.filter((fix) => !project || fix.project.id === project),
    };
    scoped = { project, scope };
    return scope;
  }

  /** A rule in the person's own files binds all their projects, and no teammate. */
  function inOwnFiles(id: string): ProjectFix[] {
    const group = userFixes.length > 0 ? grouping.groups.find((one) => one.id === id) : undefined;
    const findings = group?.findings.filter(({ person }) => !person) ?? [];
    const held = new Set(findings.map((one) => one.id));
    const fix = userFixes.find(
      ({ problemId, findingIds }) => problemId === id || findingIds.some((one) => held.has(one)),
    );
    if (!fix) return [];
    const sessions = judged.filter(({ person }) => !person);
    const follow_up = followUp({ problem: { findings }, appliedAt: fix.appliedAt, sessions });
    return [{ at: fix.appliedAt, project: 'your own instructions', follow_up, taken_out: isUserFixTakenOut(fix) }];
  }

  async function describe(reader: StoreReader, problem: Problem<Outline>, scope: Scope): Promise<ProblemRow> {
    const { id, dimension, severity, sessions, findings } = problem;
    const fixes = fixesOf(problem, scope.fixes);
    const { applied, summary, projectId } = await leadingFix(reader, problem, fixes, redactor);
    const { title, projects, expectation, examples } = await reportProblem(reader, problem, redactor);
    const { share, trend } = scope.sessions.spreadOf(problem);
    const proposal = await proposalOf(reader, problem);
    const tested = proposal && offeredChecks(proposal).length > 0 ? proposal.backtest : undefined;
    return {
      ...{ id, title, dimension, severity, sessions, projects, expectation },
      incidents: findings.length,
      project_ids: problem.projects.map((project) => project.id),
      teammates: [...new Set(findings.flatMap(({ person }) => person ?? []))].map((name) => redactor.redact(name)),
      last_at: problem.lastAt,
      recovery_turns: problem.recoveryTurns,
      quotes: examples[0]?.quotes,
      trend: { ...trend, judged: share.of, weeks: countWeeks(problem, latest) },
      fix: summary,
      fix_project: projectId,
      proposed_at: proposal?.proposedAt,
      backtest: tested && { caught: tested.caught, missed: tested.missed, otherMatches: tested.otherMatches },
      applied: applied ? projectFix(applied) : null,
      fixes: [...fixes.map(projectFix), ...inOwnFiles(id)],
    };
  }

  return {
    page: ({ project, words, range }) =>
      read(async (reader) => {
        const scope = scopeOf(project);
        const matches = scope.problems.filter(({ id, title }) =>
          words.every((word) => `${id} ${title}`.toLowerCase().includes(word)),
        );
        const shown = range
          ? matches.slice(...range)
          : matches.filter((problem, rank) => rank < FIRST_PROBLEMS || fixesOf(problem, scope.fixes).length > 0);
        const problems: ProblemRow[] = [];
        for (const problem of shown) {
          problems.push(await describe(reader, problem, scope));
          await setImmediate();
        }
        return {
          problems,
          total: matches.length,
          recurring: matches.filter(({ sessions }) => sessions > 1).length,
          ungrouped: grouping.waiting || undefined,
          ungrouped_imported: grouping.waitingImported || undefined,
        };
      }),

    open: (given, project) =>
      read(async (reader) => {
        const group = await resolveGroup(reader, grouping, given).catch((error: unknown) => {
          if (!(error instanceof UnknownIdError)) throw error;
        });
        if (!group) return undefined;
        // A link still opens a problem that the chosen project does not have.
        for (const within of [project, '']) {
          const scope = scopeOf(within);
          const problem = scope.problems.find(({ id }) => id === group.id);
          if (problem)
            return { row: await describe(reader, problem, scope), findingIds: problem.findings.map(({ id }) => id) };
        }
        const dismissed = describeProblem(group, latest);
        const row = dismissed && (await describe(reader, dismissed, scopeOf()));
        return row && { row: { ...row, incidents: 0, sessions: 0 }, findingIds: group.findings.map(({ id }) => id) };
      }),
  };
}
