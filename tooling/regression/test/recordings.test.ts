import { expect, test } from 'vitest';
import { PARTS } from '../src/case.js';
import { RECORDINGS } from '../src/recordings-folder.js';
import { reportText } from '../src/report-text.js';
import { runPart } from '../src/run-part.js';

test.each(PARTS.flatMap((part) => ['without', 'with'].map((review) => [part, review])))(
  'the recorded replies for the %s part, %s --verify, fare as before',
  async (part, review) => {
    const report = await runPart(part, { replay: RECORDINGS, verify: review === 'with' });
    expect(report.complete, 'The recordings are stale: see tooling/regression/README.md.').toBe(true);
    expect(reportText(report)).toMatchSnapshot();
  },
);
