export * from './evaluate/call.js';
export * from './evaluate/evaluator.js';
export { fitsCommand, fitsGlobs, holds } from './evaluate/match.js';
export { HOOK_SCRIPT } from './hook/adapter.js';
export * from './hook/agents/index.js';
export * from './language/check.js';
export * from './language/edit-file.js';
export { failedExamples } from './language/examples.js';
export * from './language/schema.js';
