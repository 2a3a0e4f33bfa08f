export { runGuard } from './guard/run-guard.js';
