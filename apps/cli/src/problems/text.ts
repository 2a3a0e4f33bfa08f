import type { ListedProblem, ProblemSummary } from '@touchstone/core';
import { findingSummary } from '../findings/text.js';
import { count, number, time } from '../terminal/format.js';
import { colour, hang, oneLine } from '../terminal/terminal.js';

const MOST_PROJECTS = 3;
const day = (at: string): string => time(at).slice(0, 10);

function extent({ findingIds, sessions, firstAt, lastAt, recoveryTurns }: ProblemSummary): string {
  const incidents =
    findingIds.length === 1
      ? 'One incident'
      : `${count(findingIds.length, 'incident')} in ${sessions === 1 ? 'one session' : count(sessions, 'session')}`;
  const when = day(firstAt) === day(lastAt) ? day(lastAt) : `${day(firstAt)} to ${day(lastAt)}`;
  return `${incidents}, ${when}${recoveryTurns > 0 ? `; ${count(recoveryTurns, 'turn')} spent recovering` : ''}`;
}

/** A problem in a list. */
export function problemSummary(problem: ProblemSummary): string[] {
  const { id, dimension, title, projects } = problem;
  const more = projects.length > MOST_PROJECTS ? ` and ${projects.length - MOST_PROJECTS} more` : '';
  const where =
    projects
      .slice(0, MOST_PROJECTS)
      .map(({ name }) => oneLine(name))
      .join(', ') + more;
  return [
    `${colour.cyan(id)}  ${colour.yellow(dimension)}  ${colour.dim(where)}`,
    hang('  ', colour.bold(oneLine(title))),
    hang('  ', extent(problem)),
    '',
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
  return { id, title, dimension, findings: findingIds, ...totals };
}
