export { createRedactor, redact, sendAsWritten } from './create-redactor.js';
export { PatternError, SendCheckError } from './errors.js';
export { hasMask, MASK_PATTERN } from './markers.js';
export { RULE_KINDS } from './rules/built-in-rules.js';
export type { Assembly, Cut, MaskCounts, Piece, Redacted, Redactor, RedactorOptions } from './types.js';
export { userNamesIn } from './whole-names.js';
