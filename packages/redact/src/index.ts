export { createRedactor, redact, sendAsWritten } from './create-redactor.js';
export { hasMask, MASK_PATTERN } from './masking/markers.js';
export { userNamesIn } from './masking/whole-names.js';
export { RULE_KINDS } from './rules/built-in-rules.js';
export * from './types.js';
