import { planFix } from '@touchstone/fixes';
import type { Ledger } from '@touchstone/ledger';
import { listProblems } from '@touchstone/problems';
import { createRedactor } from '@touchstone/redact';
import { guardScript } from '../commands/fix-script.js';
import { backtestLines, fixHeading, fixJson } from '../fixes/text.js';
import { problemJson, problemSummary } from '../problems/text.js';
import { print } from '../terminal/terminal.js';
import { DemoError } from './demo-error.js';
import { narrate, type Stage, shipped, showCommand } from './stage.js';

/** Lists the samples' problems, and backtests the fix of the one that recurs. Returns the JSON of both. */
export async function demoFix(stage: Stage, ledger: Ledger): Promise<object> {
  const redactor = createRedactor();
  const problems = await listProblems(ledger, redactor);
  const recurring = problems.find(({ sessions }) => sessions > 1);
  if (!recurring) throw new DemoError('No problem recurs in the sample sessions: record the demo again.');
  const { fix } = await planFix(recurring.id, {
    ledger,
    redactor,
    paths: [shipped('demo/sessions')],
    script: guardScript(),
  });
  if (!stage.json) {
    showCommand(stage, 'problems');
    print('', ...problems.flatMap(problemSummary).slice(0, -1));
    showCommand(stage, `fix ${recurring.id}`);
    print('', ...fixHeading(fix), ...(fix.backtest ? backtestLines(fix.backtest) : []), '');
    narrate(stage, `The command also prints the diff. With --apply it would write ${fix.files.join(', ')}.`);
  }
  return { problems: problems.map(problemJson), fix: fixJson(fix) };
}
