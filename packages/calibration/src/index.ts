export type { LabelCalibration } from './calibrate-sessions.js';
export { calibrateLabels, calibrateMarks } from './calibrate-sessions.js';
export type { ComparedSession, Disagreement, LabelAgreement } from './label-agreement.js';
export { labelAgreement } from './label-agreement.js';
export type { MarkCounts, MarkPrecision } from './mark-precision.js';
export { markPrecision } from './mark-precision.js';
export type { SessionLabel } from './read-labels.js';
export { readLabels } from './read-labels.js';
