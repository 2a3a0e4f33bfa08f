import { getProblem, type ListedProblem, listProblems } from '@touchstone/pipeline';
import { EXIT, type ExitCode } from '../exit-code.js';
import { count, number } from '../output/format.js';
import { problemDetail, problemJson, problemSummary } from '../output/problem-text.js';
import { print, printJson } from '../output/terminal.js';
import { setUp } from '../set-up.js';
import { withLedger } from '../with-ledger.js';

export interface ProblemsFlags {
  readonly project?: string;
  readonly since?: Date;
  readonly limit?: number;
  readonly json?: boolean;
}

const LISTED = 20;

function printList(all: readonly ListedProblem[], limit: number): void {
  for (const problem of all.slice(0, limit)) print(...problemSummary(problem));
  const recurring = all.filter(({ sessions }) => sessions > 1).length;
  const rest = all.length > limit ? ` Showing the first ${number(limit)}; --limit shows more.` : '';
  print(
    `${count(all.length, 'problem')}, ${recurring === 0 ? 'none' : number(recurring)} seen in more than one session.${rest}`,
    '`touchstone problems ID` lists the findings of one, and `touchstone fix ID` proposes a fix.',
  );
}

export function problems(id: string | undefined, flags: ProblemsFlags): Promise<ExitCode> {
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    if (id !== undefined) {
      const problem = await getProblem(ledger, redactor, id, flags);
      if (flags.json) printJson({ problems: [problemJson(problem)] });
      else print(problemDetail(problem).join('\n'), `\`touchstone fix ${problem.id}\` proposes a fix.`);
      return EXIT.done;
    }
    const all = await listProblems(ledger, redactor, flags);
    if (flags.json) printJson({ problems: all.slice(0, flags.limit).map(problemJson) });
    else if (all.length > 0) printList(all, flags.limit ?? LISTED);
    else {
      const counts = await ledger.findings.counts();
      if (counts.new + counts.confirmed > 0) print('No problem matches.');
      else if (counts.dismissed > 0) print('No problems: every finding has been dismissed.');
      else print('No problems yet. `touchstone judge` looks for findings.');
    }
    return EXIT.done;
  });
}
