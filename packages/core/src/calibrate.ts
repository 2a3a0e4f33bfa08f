import {
  calibrateLabels as againstLabels,
  calibrateMarks as againstMarks,
  type LabelCalibration,
  type MarkPrecision,
  readLabels,
} from '@touchstone/calibration';
import { setUp, type Warns } from './set-up.js';
import { withLedger } from './store.js';

export interface CalibrateRequest extends Warns {
  /** Only the sessions of these log files or folders. */
  readonly paths?: readonly string[];
}

/** Measures the stored findings against a file of labels. */
export async function calibrateLabels(file: string, request: CalibrateRequest = {}): Promise<LabelCalibration> {
  const labels = readLabels(file);
  const { redactor } = setUp();
  return withLedger((ledger) => againstLabels(labels, { ...request, redactor, ledger }));
}

/** Measures the judge's precision by the findings that the user has confirmed or dismissed. */
export async function calibrateMarks(request: CalibrateRequest = {}): Promise<MarkPrecision> {
  const { redactor } = setUp();
  return withLedger((ledger) => againstMarks({ ...request, redactor, ledger }));
}
