export { caseSchema } from './case.js';
