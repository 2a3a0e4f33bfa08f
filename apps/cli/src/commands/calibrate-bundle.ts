import { calibrateBundle, openBundle } from '@touchstone/rubric';
import { EXIT, type ExitCode } from '../exit-code.js';
import { bundleCalibrationText } from '../output/calibrate-bundle-text.js';
import { count } from '../output/format.js';
import { print, printJson, remark } from '../output/terminal.js';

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
