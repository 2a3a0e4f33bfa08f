export { type Consent, readBindings } from './install/consent.js';
export { type HookStatus, type Installation, readHookStatus } from './install/hook-status.js';
export { type HookTarget, hookTarget } from './install/hook-target.js';
export { type InstallOptions, type InstallPlan, installHook, planInstall } from './install/install-hook.js';
export { uninstallHook } from './install/uninstall-hook.js';
export { runWorker, type WorkerOptions } from './worker/run-worker.js';
