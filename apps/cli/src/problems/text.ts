import type { GroupRates, ListedProblem, ProblemOverview, ProblemSummary, RateKey } from '@touchstone/core';
import { findingSummary } from '../findings/text.js';
import { count, number, time } from '../terminal/format.js';
import { colour, hang, oneLine, table } from '../terminal/terminal.js';

const MOST_PROJECTS = 3;
const JOINED =
  "Different people's habits are joined by their titles and shared words. `touchstone problems --regroup` has a model do it.";
const day = (at: string): string => time(at).slice(0, 10);

function extent({ findingIds, sessions, firstAt, lastAt, recoveryTurns }: ProblemSummary): string {
  const incidents =
    findingIds.length === 1
      ? 'One incident'
      : `${count(findingIds.length, 'incident')} in ${sessions === 1 ? 'one session' : count(sessions, 'session')}`;
  const when = day(firstAt) === day(lastAt) ? day(lastAt) : `${day(firstAt)} to ${day(lastAt)}`;
  return `${incidents}, ${when}${recoveryTurns > 0 ? `; ${count(recoveryTurns, 'turn')} spent recovering` : ''}`;
}

export const percent = (share: number | null): string =>
  share && share < 0.005 ? 'under 1%' : `${Math.round((share ?? 0) * 100)}%`;

function spread({ sessions, share, trend }: ProblemSummary): string[] {
  if (sessions < 2 || !share || !trend) return [];
  const direction = trend.direction === 'unclear' ? 'no clear trend' : trend.direction;
  return [
    hang(
      '  ',
      `${percent(share.value)} of ${count(share.of, 'judged session')}; ${direction} (${number(trend.earlier)} in the earlier half, ${number(trend.later)} in the later)`,
    ),
  ];
}

function peopleLines({ teammates = [], findingIds }: ProblemSummary): string[] {
  const own = findingIds.length - teammates.reduce((sum, { findings }) => sum + findings, 0);
  const all = [...(own > 0 ? [{ person: 'you', findings: own }] : []), ...teammates];
  const shares = all.map(({ person, findings }) => `${oneLine(person)} (${number(findings)})`);
  return teammates.length > 0 ? [hang('  ', `From ${shares.join(', ')}`)] : [];
}

/** A problem in a list. */
export function problemSummary(problem: ProblemSummary): string[] {
  const { id, dimension, severity, title, projects } = problem;
  const more = projects.length > MOST_PROJECTS ? ` and ${projects.length - MOST_PROJECTS} more` : '';
  const where =
    projects
      .slice(0, MOST_PROJECTS)
      .map(({ name }) => oneLine(name))
      .join(', ') + more;
  return [
    `${colour.cyan(id)}  ${colour.yellow(dimension)}  ${severity === 'high' ? `${colour.red('high severity')}  ` : ''}${colour.dim(where)}`,
    hang('  ', colour.bold(oneLine(title))),
    hang('  ', extent(problem)),
    ...spread(problem),
    ...peopleLines(problem),
    '',
  ];
}

export function standInNote(ungrouped: number): string[] {
  if (ungrouped === 0) return [];
  return [
    `No model has grouped ${count(ungrouped, 'finding')} yet, so shared words stand in. The next \`touchstone judge\` does it, or \`touchstone problems --regroup\`.`,
  ];
}

/** The habits that recur, and a line on the rest. With none, or with `all`, the one-offs are listed. */
export function overviewLines(
  { problems, total, recurring, oneOffs, ungrouped = 0, ungroupedImported }: ProblemOverview,
  all = false,
): string[] {
  const isWhole = all || recurring === 0;
  const shown = isWhole ? problems : problems.slice(0, recurring);
  const rest =
    (isWhole ? total : recurring) > shown.length
      ? ` Showing the first ${number(shown.length)}; --limit shows more.`
      : '';
  const worst = oneOffs?.worst
    ? `, ${number(oneOffs.high)} of high severity, such as ${oneOffs.worst.id}: ${oneLine(oneOffs.worst.title)}`
    : '';
  const others =
    isWhole || total === recurring ? [] : [`${count(total - recurring, 'one-off')}${worst}. --all lists them.`];
  return [
    ...shown.flatMap(problemSummary),
    `${count(total, 'problem')}, ${recurring === 0 ? 'none' : number(recurring)} seen in more than one session.${rest}`,
    ...[...others, ...standInNote(ungrouped), ...(ungroupedImported ? [JOINED] : [])].map((line) => hang('', line)),
    '`touchstone problems ID` lists the findings of one. Next, `touchstone propose` writes and tests remedies, and `touchstone fix ID` shows one.',
  ];
}

/** One table for all findings, and one for each of the most pressing problems. */
export function ratesLines(by: RateKey, rates: readonly GroupRates[], problems: readonly ProblemSummary[]): string[] {
  const header = [by.replace(/^./, (letter) => letter.toUpperCase()), 'Sessions', 'With it', 'Rate', '95% interval'];
  const section = (title: string, pick: (group: GroupRates) => GroupRates['withFindings'] | undefined): string[] => {
    const rows = rates.map((group) => {
      const { count: hits = 0, of = 0, value = 0, interval } = pick(group) ?? {};
      return [
        oneLine(group.name),
        number(of),
        number(hits),
        percent(value),
        interval?.map((end) => `${Math.round(end * 100)}%`).join(' to ') ?? '',
      ];
    });
    return [hang('', colour.bold(title)), ...table(header, rows), ''];
  };
  return [
    ...section('Any finding', ({ withFindings }) => withFindings),
    ...problems.flatMap(({ id, title }, index) =>
      rates[0]?.problems[index] ? section(`${id}  ${oneLine(title)}`, (group) => group.problems[index]?.share) : [],
    ),
    hang(
      '',
      by === 'person'
        ? "This measures the agents' work and not the people's: each had other tasks and perhaps another judge, and whoever objects more often has more findings."
        : `This is no experiment: each ${by} was given other work, at other times, so a difference need not be its own.`,
    ),
  ];
}

/** A problem with its findings: all of them, or the newest `limit`. */
export function problemDetail(problem: ListedProblem, limit: number | undefined): string[] {
  const { findings } = problem;
  const shown = findings.slice(0, limit);
  const rest = `Showing the newest ${number(shown.length)} of ${count(findings.length, 'finding')}; --limit shows more.`;
  return [
    ...problemSummary(problem),
    ...shown.flatMap(findingSummary),
    ...(shown.length < findings.length ? [rest] : []),
  ];
}

/** The public JSON of a problem. */
export function problemJson(problem: ProblemSummary): object {
  const { id, title, dimension, findingIds, sessions, projects, firstAt, lastAt, recoveryTurns, score } = problem;
  const totals = { sessions, projects, firstAt, lastAt, recoveryTurns, score: Number(score.toFixed(3)) };
  const { severity, groupedBy, share, trend, teammates } = problem;
  return { id, title, dimension, severity, groupedBy, findings: findingIds, ...totals, share, trend, teammates };
}
