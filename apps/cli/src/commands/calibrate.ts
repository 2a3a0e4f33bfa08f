import { readLabels } from '@touchstone/insights';
import { calibrateLabels, calibrateMarks } from '@touchstone/pipeline';
import { EXIT, type ExitCode } from '../exit-code.js';
import { labelsText, marksText } from '../output/calibrate-text.js';
import { print, printJson, remark } from '../output/terminal.js';
import { setUp } from '../set-up.js';
import { withLedger } from '../with-ledger.js';

export interface CalibrateFlags {
  readonly labels?: string;
  readonly json?: boolean;
}

export async function calibrate(paths: string[], flags: CalibrateFlags): Promise<ExitCode> {
  const labels = flags.labels === undefined ? undefined : readLabels(flags.labels);
  const options = { redactor: setUp().redactor, paths, onWarning: remark };
  if (labels) {
    const result = await withLedger((ledger) => calibrateLabels(labels, { ...options, ledger }));
    if (flags.json) printJson({ source: 'labels', ...result });
    else print(labelsText(result).join('\n'));
  } else {
    const result = await withLedger((ledger) => calibrateMarks({ ...options, ledger }));
    if (flags.json) printJson({ source: 'marks', ...result });
    else print(marksText(result).join('\n'));
  }
  return EXIT.done;
}
