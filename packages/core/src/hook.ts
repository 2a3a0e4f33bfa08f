import {
  HOOKED_AGENTS,
  hookTarget,
  type Installation,
  installHook as install,
  isInstalled,
  planInstall,
  runWorker,
  uninstallHook as uninstall,
  type WorkerOptions,
} from '@touchstone/hook';
import type { Price } from '@touchstone/models';
import { Projects } from '@touchstone/projects';
import { idleExclusionWarnings } from './exclusion-warnings.js';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';

export interface InstallHookRequest {
  /** The `touchstone` script, which the hook runs. */
  readonly program: string;
  /** Whose settings get the hook, and whose sessions are judged. The default is `claude-code`. */
  readonly agent?: string;
  /** A folder whose repository alone is judged, and is bound to this model. */
  readonly project?: string;
  readonly judgeConfig?: string;
  readonly pastSessions?: boolean;
  readonly otherAgents?: boolean;
  /** Asked before anything is changed. Without it, the call is the consent. */
  readonly confirm?: (terms: HookTerms) => boolean | Promise<boolean>;
}

/** What the user agrees to. */
export interface HookTerms extends Installation {
  readonly model: string;
  readonly price?: Price;
  readonly dailyTokens: number;
  readonly excludeProjects: readonly string[];
  readonly command: string;
  readonly warnings: readonly string[];
}

/** Has an agent's sessions judged in the background. Undefined if `confirm` said no. */
export async function installHook(
  request: InstallHookRequest,
): Promise<(HookTerms & { changed: boolean }) | undefined> {
  const target = hookTarget(request.project, request.agent);
  const plan = planInstall({ ...request, target, judgeConfigFile: request.judgeConfig });
  const context = setUp({ judgeConfigFile: request.judgeConfig });
  const { env, node, program, ...installation } = plan.consent;
  const { dailyTokens, excludeProjects } = plan.settings;
  const warnings = [...plan.warnings, ...(await idleExclusionWarnings(context))];
  const terms = {
    ...installation,
    model: plan.model.name,
    price: plan.model.price,
    dailyTokens,
    excludeProjects,
    command: plan.command,
    warnings,
  };
  if ((await request.confirm?.(terms)) === false) return undefined;
  // The folder may be gone before the first pass, and its repository must stay bound.
  const { project } = target;
  if (project !== null) {
    await withLedger(
      async (ledger) => {
        const projects = await Projects.read(ledger, context.redactor);
        projects.seeFolder(project);
        await projects.save(ledger);
      },
      { create: true },
    );
  }
  return { ...terms, changed: install(plan) };
}

export interface UninstallHookRequest {
  readonly project?: string;
  /** The default is Claude Code and every other agent that has the hook. */
  readonly agents?: readonly string[];
}

/** Removes the hook and withdraws its consent. `remaining` has the settings files of other installations. */
export async function uninstallHook({ project, agents }: UninstallHookRequest = {}): Promise<{
  settingsFile: string;
  project: string | null;
  changed: boolean;
  /** The settings files of the installations that have ended. */
  removed: string[];
  remaining: string[];
}> {
  const first = hookTarget(project, agents?.[0]);
  const others = (agents ?? HOOKED_AGENTS).slice(1).map((agent) => hookTarget(project, agent));
  // The others go first, so that a fault in Claude Code's settings cannot leave them sending.
  const results = [...others.filter((target) => agents || isInstalled(target)), first].map((target) => ({
    ...target,
    ...uninstall(target),
  }));
  const removed = results.flatMap(({ changed, settingsFile }) => (changed ? settingsFile : []));
  return { ...first, changed: removed.length > 0, removed, remaining: results.at(-1)?.remaining ?? [] };
}

/** The work of the process that the hook starts. */
export function workInBackground(options: Omit<WorkerOptions, 'setUp'>): Promise<void> {
  return runWorker({ ...options, setUp });
}
