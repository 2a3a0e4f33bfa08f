export { agentsOf, agentsToday, type Consent, type HookTarget, readBindings } from './install/consent.js';
export { type HookStatus, type Installation, readHookStatus } from './install/hook-status.js';
export { HOOKED_AGENTS } from './install/hooked-agents.js';
export {
  hookTarget,
  type InstallOptions,
  type InstallPlan,
  installHook,
  isInstalled,
  planInstall,
  uninstallHook,
} from './install/install-hook.js';
export { runWorker, type WorkerOptions } from './worker/run-worker.js';
