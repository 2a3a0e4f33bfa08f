import type { ProblemOverview } from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { LISTED_FINDINGS } from '../findings/text.js';
import { count, number } from '../terminal/format.js';
import { print, printJson, streams } from '../terminal/terminal.js';
import { problemDetail, problemJson, problemSummary } from './text.js';

export interface ProblemsFlags {
  readonly project?: string;
  readonly since?: Date;
  readonly limit?: number;
  readonly json?: boolean;
}

const LISTED = 20;

function printList({ problems: shown, total, recurring }: ProblemOverview): void {
  for (const problem of shown) print(...problemSummary(problem));
  const rest = total > shown.length ? ` Showing the first ${number(shown.length)}; --limit shows more.` : '';
  print(
    `${count(total, 'problem')}, ${recurring === 0 ? 'none' : number(recurring)} seen in more than one session.${rest}`,
    '`touchstone problems ID` lists the findings of one, and `touchstone fix ID` proposes a fix.',
  );
}

export async function problems(id: string | undefined, flags: ProblemsFlags): Promise<ExitCode> {
  if (id !== undefined) {
    const problem = await touchstone.problem(id, flags);
    const limit = flags.limit ?? (streams().stdout.isTTY ? LISTED_FINDINGS : undefined);
    if (flags.json) printJson({ problems: [problemJson(problem)] });
    else print(problemDetail(problem, limit).join('\n'), `\`touchstone fix ${problem.id}\` proposes a fix.`);
    return EXIT.done;
  }
  const overview = await touchstone.problems({ ...flags, limit: flags.limit ?? (flags.json ? undefined : LISTED) });
  const { findings } = overview;
  if (flags.json) printJson({ problems: overview.problems.map(problemJson) });
  else if (overview.total > 0) printList(overview);
  else if (findings.new + findings.confirmed > 0) print('No problem matches.');
  else if (findings.dismissed > 0) print('No problems: every finding has been dismissed.');
  else print('No problems yet. `touchstone judge` looks for findings.');
  return EXIT.done;
}
