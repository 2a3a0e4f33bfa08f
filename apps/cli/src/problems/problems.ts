import { getProblem, type ProblemOverview, summariseProblems } from '@touchstone/problems';
import { EXIT, type ExitCode } from '../exit-code.js';
import { LISTED_FINDINGS } from '../findings/text.js';
import { setUp } from '../set-up.js';
import { count, number } from '../terminal/format.js';
import { print, printJson } from '../terminal/terminal.js';
import { withLedger } from '../with-ledger.js';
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

export function problems(id: string | undefined, flags: ProblemsFlags): Promise<ExitCode> {
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    if (id !== undefined) {
      const problem = await getProblem(ledger, redactor, id, flags);
      const limit = flags.limit ?? (process.stdout.isTTY ? LISTED_FINDINGS : undefined);
      if (flags.json) printJson({ problems: [problemJson(problem)] });
      else print(problemDetail(problem, limit).join('\n'), `\`touchstone fix ${problem.id}\` proposes a fix.`);
      return EXIT.done;
    }
    const limit = flags.limit ?? (flags.json ? undefined : LISTED);
    const overview = await summariseProblems(ledger, redactor, { ...flags, limit });
    if (flags.json) printJson({ problems: overview.problems.map(problemJson) });
    else if (overview.total > 0) printList(overview);
    else {
      const counts = await ledger.findings.counts();
      if (counts.new + counts.confirmed > 0) print('No problem matches.');
      else if (counts.dismissed > 0) print('No problems: every finding has been dismissed.');
      else print('No problems yet. `touchstone judge` looks for findings.');
    }
    return EXIT.done;
  });
}
