import { now } from '@touchstone/host';
import type { Ledger } from '@touchstone/ledger';
import { findUnread, type LogSelection, passWarnings } from '@touchstone/pass';
import type { Outline } from '@touchstone/problems';
import { Grouping, Sessions } from '@touchstone/problems';
import { resolveProjects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { localDay } from '@touchstone/views';
import type { Report } from '@touchstone/views/report';
import { countWeeks } from './count-weeks.js';
import { fixesOf, leadingFix, readFixes } from './describe-fixes.js';
import { describeTeam } from './describe-team.js';
import { inProjects, readCoverage, type Scope } from './read-coverage.js';
import { reportProblem } from './report-problem.js';

export interface ReportOptions
  extends Pick<LogSelection, 'project' | 'since' | 'excludeProjects' | 'excludeAutomated'> {
  /** The first moment after the period. */
  readonly until?: Date;
  /** What the user is called beside their teammates. */
  readonly ownName?: () => Promise<string>;
}

const TOP_PROBLEMS = 10;
const MOST_UNREADABLE = 5;

const dayOf = (time: number): string => localDay(new Date(time).toISOString());

/** A path may name another project, so only a report on all projects gives any. */
function describeUnreadable(reasons: readonly string[], ofProject: boolean): string[] {
  const named = ofProject ? [] : reasons.slice(0, MOST_UNREADABLE);
  const rest = reasons.length - named.length;
  if (rest === 0) return named;
  const [more, them] = [named.length > 0 ? ' more' : '', rest > 1 ? 'them' : 'it'];
  const what = rest > 1 ? 'logs or folders' : 'log or folder';
  return [...named, `${rest}${more} ${what} could not be read. \`touchstone status\` names ${them}.`];
}

/** The most frequent first. */
function tally(findings: readonly Outline[], field: 'dimension' | 'model'): [string, number][] {
  const counts = new Map<string, number>();
  for (const finding of findings) counts.set(finding[field], (counts.get(finding[field]) ?? 0) + 1);
  return [...counts].sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1));
}

/** Gathers a report on a project and period, redacted by today's rules. It calls no model and changes nothing. */
export async function buildReport(
  ledger: Ledger,
  redactor: Redactor,
  { project, since, until, excludeProjects, excludeAutomated, ownName }: ReportOptions = {},
): Promise<Report> {
  const unread = await findUnread(ledger, redactor, { excludeProjects, excludeAutomated });
  const [changed, unreadable] = [[...unread.logs, ...unread.withheld.map(({ log }) => log)], unread.warnings];
  // A project of which nothing has been judged yet has a report too.
  const projects = project === undefined ? undefined : await resolveProjects(ledger, redactor, project, unread);
  const scope: Scope = {
    projectIds: projects?.map(({ id }) => id),
    from: since?.getTime() ?? Number.NEGATIVE_INFINITY,
    before: until?.getTime() ?? Number.POSITIVE_INFINITY,
  };
  const grouping = await Grouping.read(ledger);
  const period = until ? grouping.before(until) : grouping;
  // One project's report goes into that project's hands, and a model's title may hold another project's words.
  const problems = (projects ? period.titledWithin(scope.projectIds ?? []) : period).problems({
    projectIds: scope.projectIds,
    since: since?.toISOString(),
  });
  const findings = problems.flatMap((problem) => problem.findings);
  const { coverage, sessions, judged } = await readCoverage(ledger, scope, { findings, changed });
  const counted = new Sessions(judged);
  const rates = (['agent', 'model'] as const).flatMap((by) =>
    counted.ratesBy(by, problems, redactor).map(({ name, withFindings: { count, of, value, interval } }) => ({
      by,
      name,
      rate: { sessions: of, affected: count, rate: value, interval },
    })),
  );
  const inScope = (await ledger.fixes.list()).filter(
    (fix) => inProjects(scope, fix.project.id) && Date.parse(fix.appliedAt) < scope.before,
  );
  const fixes = await readFixes(ledger, redactor, inScope, grouping);
  const top = problems.slice(0, TOP_PROBLEMS).map(async (problem) => {
    const { applied, summary, projectId } = await leadingFix(ledger, problem, fixesOf(problem, fixes), redactor);
    // Without a project, `fix` would choose one by the folder that it is run in.
    const isShared = grouping.problems().find(({ id }) => id === problem.id)?.projects.length !== 1;
    const command = `touchstone fix ${problem.id}${projects || isShared ? ` --project ${projectId}` : ''}`;
    const { share, trend } = counted.spreadOf(problem);
    return {
      ...(await reportProblem(ledger, problem, redactor)),
      severity: problem.severity,
      share: share.value,
      trend: trend.direction,
      fix: { applied: applied !== undefined, summary, command },
    };
  });
  const teammates = await ledger.team.list(scope.projectIds);
  const name = teammates.length > 0 ? ((await ownName?.()) ?? 'you') : '';
  const described = await Promise.all(top);
  const spend = await ledger.spending.byModel(since?.getTime(), until?.getTime());
  // Only a finding records its judge. Without one, the models that were called stand in.
  const called = findings.length === 0 && coverage.judged > 0 ? await ledger.spending.byModel() : [];
  const models = [...tally(findings, 'model').map(([model]) => model), ...called.map(({ model }) => model)];

  return {
    project: projects ? [...new Set(projects.map(({ name }) => redactor.redact(name)))].join(', ') : null,
    since: since ? dayOf(scope.from) : null,
    until: until ? dayOf(scope.before - 1) : null,
    madeOn: dayOf(now()),
    models: models.map((model) => redactor.redact(model)),
    coverage: { ...coverage, unreadable: unreadable.length },
    warnings: [
      ...(await passWarnings(ledger)).map((warning) => redactor.redact(warning)),
      ...describeUnreadable(unreadable, project !== undefined),
    ],
    totals: {
      findings: findings.length,
      sessionsWithFindings: new Set(findings.map(({ session }) => session)).size,
      problems: problems.length,
      recurring: problems.filter((problem) => problem.sessions > 1).length,
    },
    problems: described,
    ungrouped: findings.filter(({ id, person }) => !person && !grouping.books.placements.has(id)).length,
    ungroupedImported: findings.filter(({ id, person }) => person && !grouping.books.placements.has(id)).length,
    rates,
    team:
      teammates.length > 0
        ? describeTeam(
            teammates,
            { name, unread: coverage.unread },
            counted.ratesBy('person', problems, redactor, name),
            redactor,
          )
        : undefined,
    ...countWeeks(sessions),
    dimensions: tally(findings, 'dimension').map(([dimension, count]) => ({ dimension, findings: count })),
    fixes: fixes.map(({ problemId: problem, title, summary, project: { name }, appliedAt, followUp, takenOut }) => ({
      ...{ problem, title, summary, followUp },
      ...(takenOut && { takenOut }),
      project: name,
      appliedOn: localDay(appliedAt),
    })),
    spend: spend.map((row) => ({ ...row, model: redactor.redact(row.model) })),
  };
}
