import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { count } from '../terminal/format.js';
import { print, printJson, remark } from '../terminal/terminal.js';
import { bundleCalibrationText } from './bundle-text.js';
import { labelsText, marksText } from './text.js';

export interface CalibrateFlags {
  readonly labels?: string;
  readonly json?: boolean;
}

export async function calibrate(paths: string[], flags: CalibrateFlags): Promise<ExitCode> {
  const options = { paths, onWarning: remark };
  if (flags.labels !== undefined) {
    const result = await touchstone.calibrateLabels(flags.labels, options);
    if (flags.json) printJson({ source: 'labels', ...result });
    else print(labelsText(result).join('\n'));
  } else {
    const result = await touchstone.calibrateMarks(options);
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

export async function calibrateBundleCommand({ bundle, labels, pack, json }: CalibrateBundleFlags): Promise<ExitCode> {
  const result = await touchstone.calibrateBundle(bundle, labels, { pack, onWarning: remark });
  if (json && result.unmatched.length > 0) {
    remark(`${count(result.unmatched.length, 'row')} of ${labels} named no answer: see "unmatched".`);
  }
  if (json) printJson({ source: 'bundle', ...result });
  else print(bundleCalibrationText(result).join('\n'));
  return EXIT.done;
}
