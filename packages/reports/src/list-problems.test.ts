import { getProblem, listProblems, summariseProblems } from '@touchstone/problems';
import { createRedactor } from '@touchstone/redact';
import { expect, test } from 'vitest';
import { Workbench } from '../../pass/src/__fixtures__/workbench.js';
import { buildReport } from './report/build-report.js';

test('summaries agree with whole problems, and a rule that is newer than the findings masks them all', async () => {
  const bench = new Workbench();
  for (const session of ['a', 'b']) bench.session(session, ['ACME-1'], { cwd: '/code/ACME-2' });
  await bench.pass();
  const { ledger } = bench;
  const shown = async (redactor) => {
    const [overview, whole] = [await summariseProblems(ledger, redactor), await listProblems(ledger, redactor)];
    expect(overview.problems).toEqual(whole.map(({ findings: _, ...rest }) => rest));
    expect(overview).toMatchObject({ total: 1, recurring: 1 });
    expect(await getProblem(ledger, redactor, whole[0].id)).toEqual(whole[0]);
    return JSON.stringify([whole, await buildReport(ledger, redactor)]);
  };
  expect(await shown(bench.redactor)).toMatch(/ACME-1.*ACME-2/);
  expect(await shown(createRedactor({ patterns: [{ name: 'ticket', regex: 'ACME-\\d+' }] }))).not.toContain('ACME-');
});
