import { setImmediate } from 'node:timers/promises';
import { followFixes } from '@touchstone/fixes';
import type { StoreReader } from '@touchstone/ledger';
import type { Outline, Problem } from '@touchstone/problems';
import { Grouping } from '@touchstone/problems';
import type { Redactor } from '@touchstone/redact';
import type { GroupedProblems, ProblemRow } from '@touchstone/views';
import { describeRemedy, fixFinder, suggestedFix } from '../report/describe-fixes.js';

const MOST_PROBLEMS = 200;

/** Groups the store's findings, and describes the highest ranked problems and any others that have a fix. */
export async function describeProblems(reader: StoreReader, redactor: Redactor): Promise<GroupedProblems> {
  const grouping = await Grouping.read(reader);
  const all = grouping.problems();
  const fixFor = fixFinder(await followFixes(reader, redactor, await reader.fixes.list(), grouping));

  const row = async (problem: Problem<Outline>): Promise<ProblemRow> => {
    const { id, dimension, sessions } = problem;
    const applied = fixFor(problem);
    return {
      ...{ id, dimension, sessions },
      title: redactor.redact(problem.title),
      incidents: problem.findings.length,
      projects: problem.projects.map(({ name }) => redactor.redact(name)),
      last_at: problem.lastAt,
      recovery_turns: problem.recoveryTurns,
      fix: applied ? describeRemedy(applied) : await suggestedFix(reader, problem, redactor),
      applied: applied ? { at: applied.appliedAt, project: applied.project.name, follow_up: applied.followUp } : null,
    };
  };
  const shown = all.filter((problem, rank) => rank < MOST_PROBLEMS || fixFor(problem));
  const problems: ProblemRow[] = [];
  for (const problem of shown) {
    problems.push(await row(problem));
    await setImmediate();
  }
  return {
    problems,
    total: all.length,
    recurring: all.filter(({ sessions }) => sessions > 1).length,
    ungrouped: grouping.waiting || undefined,
    findingIds: new Map(shown.map(({ id, findings }) => [id, findings.map((finding) => finding.id)])),
  };
}
