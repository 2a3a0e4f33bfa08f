export * from './evaluate/call.js';
export * from './evaluate/evaluator.js';
export * from './language/check.js';
export { failedExamples } from './language/examples.js';
export * from './language/schema.js';
