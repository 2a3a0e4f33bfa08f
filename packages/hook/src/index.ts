export { agentsOf, agentsToday, type Consent, readBindings } from './install/consent.js';
export { type HookStatus, type Installation, readHookStatus } from './install/hook-status.js';
export {
  type HookTarget,
  hookTarget,
  type InstallOptions,
  type InstallPlan,
  installHook,
  planInstall,
  uninstallHook,
} from './install/install-hook.js';
export { runWorker, type WorkerOptions } from './worker/run-worker.js';
