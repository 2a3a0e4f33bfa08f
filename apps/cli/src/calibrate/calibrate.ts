import { calibrateLabels, calibrateMarks, readLabels } from '@touchstone/calibration';
import { calibrateBundle, openBundle } from '@touchstone/rubric';
import { EXIT, type ExitCode } from '../exit-code.js';
import { setUp } from '../set-up.js';
import { count } from '../terminal/format.js';
import { print, printJson, remark } from '../terminal/terminal.js';
import { withLedger } from '../with-ledger.js';
import { bundleCalibrationText } from './bundle-text.js';
import { labelsText, marksText } from './text.js';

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

export interface CalibrateBundleFlags {
  readonly bundle: string;
  readonly labels: string;
  readonly pack?: string;
  readonly json?: boolean;
}

export function calibrateBundleCommand({ bundle, labels, pack, json }: CalibrateBundleFlags): ExitCode {
  const result = calibrateBundle(openBundle(bundle, { packPath: pack, onWarning: remark }), labels);
  if (json && result.unmatched.length > 0) {
    remark(`${count(result.unmatched.length, 'row')} of ${labels} named no answer: see "unmatched".`);
  }
  if (json) printJson({ source: 'bundle', ...result });
  else print(bundleCalibrationText(result).join('\n'));
  return EXIT.done;
}
