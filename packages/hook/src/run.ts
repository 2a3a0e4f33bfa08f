// This entry runs after every turn, so nothing beneath it may import a library.
export { type RunHookOptions, runHook } from './trigger/run-hook.js';
