import { calibrateBundle, openBundle } from '@touchstone/rubric';
import { EXIT, type ExitCode } from '../exit-code.js';
import { bundleCalibrationText } from '../output/calibrate-bundle-text.js';
import { print, printJson, remark } from '../output/terminal.js';

export interface CalibrateBundleFlags {
  readonly bundle: string;
  readonly labels: string;
  readonly pack?: string;
  readonly json?: boolean;
}

export function calibrateBundleCommand({ bundle, labels, pack, json }: CalibrateBundleFlags): ExitCode {
  const result = calibrateBundle(openBundle(bundle, { packPath: pack, onWarning: remark }), labels);
  if (json) printJson({ source: 'bundle', ...result });
  else print(bundleCalibrationText(result).join('\n'));
  return EXIT.done;
}
