export { calibrateLabels, calibrateMarks, type LabelCalibration } from './calibrate-sessions.js';
export { type ComparedSession, type Disagreement, type LabelAgreement, labelAgreement } from './label-agreement.js';
export { type MarkCounts, type MarkPrecision, markPrecision } from './mark-precision.js';
export { readLabels, type SessionLabel } from './read-labels.js';
