import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { agentFolder, findPlaces, loadSettings, type Settings } from '@touchstone/config';
import { absolutePath, environment, InputError, now, orUndefined, realOrGiven } from '@touchstone/host';
import { createModel, describeModel, type ModelDescription } from '@touchstone/models';
import { dailyBudgetProblem } from '@touchstone/pass';
import { sourceOf } from '@touchstone/transcripts';
import { HookFolder } from '../trigger/hook-folder.js';
import { commandFor } from './check-consent.js';
import {
  agentsToday,
  type Consent,
  type HookTarget,
  hookedAgentOf,
  isSame,
  salvageConsents,
  setConsent,
} from './consent.js';
import { recordEnvironment } from './environment.js';
import { hookCommand, hookWords, lastingNode } from './hook-command.js';
import { HOOKED, HOOKED_AGENTS } from './hooked-agents.js';

/**
 * The person's settings, or a project's local ones where the agent has those: the command holds paths that mean
 * nothing to a teammate.
 */
export function hookTarget(projectFolder?: string, name = 'claude-code'): HookTarget {
  if (projectFolder === '') throw new InputError('--project is empty; give a folder, or nothing for the current one.');
  const agent = HOOKED_AGENTS.find((one) => one === name);
  if (!agent)
    throw new InputError(
      `There is no hook for "${name}": name one of ${HOOKED_AGENTS.join(', ')}. With --other-agents, it judges the rest too.`,
    );
  const project = projectFolder === undefined ? null : realOrGiven(absolutePath(projectFolder));
  const settingsFile = join(agentFolder(agent), HOOKED[agent].file);
  if (agent !== 'claude-code') return { settingsFile, project, hookedAgent: agent };
  return { settingsFile: project === null ? settingsFile : join(project, '.claude', 'settings.local.json'), project };
}

export interface InstallOptions {
  readonly target: HookTarget;
  /** The script that answers `hook run`. */
  readonly program: string;
  readonly judgeConfigFile?: string;
  readonly pastSessions?: boolean;
  readonly otherAgents?: boolean;
}

/** What the person is asked to agree to. */
export interface InstallPlan {
  readonly consent: Consent;
  readonly command: string;
  readonly model: ModelDescription;
  readonly settings: Settings;
  readonly warnings: readonly string[];
}

/** Whether the judge would be the same, and have its key, in a session that has none of this shell's variables. */
function standsAlone({ env, judgeConfigFile, destination }: Consent): boolean {
  const model = orUndefined(() => createModel(loadSettings({ env, judgeConfigFile }).judge, { env }));
  return model?.destination === destination && !environment().TOUCHSTONE_API_KEY;
}

/** Checks all that could go wrong, and changes nothing. */
export function planInstall(options: InstallOptions): InstallPlan {
  const { target, pastSessions = false, otherAgents = false } = options;
  const agent = hookedAgentOf(target);
  const { title } = sourceOf(agent);
  if (target.project !== null && !statSync(target.project, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${target.project} is not a folder: give --project the folder in which you run ${title}.`);
  }
  const { switch: off, hasHook } = HOOKED[agent].read(target.settingsFile);
  const settings = loadSettings({ judgeConfigFile: options.judgeConfigFile });
  const model = describeModel(settings.judge);
  const { dataFolder } = findPlaces();
  const known = salvageConsents(new HookFolder(dataFolder));
  const earlier = known.find((one) => hasHook && isSame(one, target));
  const consent = {
    ...target,
    wholeRepository: target.project === null ? undefined : true,
    destination: model.destination,
    since: earlier?.since ?? new Date(now()).toISOString(),
    pastSessions,
    otherAgents,
    agents: [...agentsToday({ ...target, otherAgents })],
    fileContents: settings.fileContents,
    judgeConfigFile: options.judgeConfigFile && absolutePath(options.judgeConfigFile),
    env: recordEnvironment(environment()),
    node: lastingNode(),
    program: resolve(options.program),
  };
  const budgetProblem = dailyBudgetProblem(settings);
  const warnings = budgetProblem ? [budgetProblem] : [];
  if (!standsAlone(consent)) {
    const remedy =
      model.backend === 'claude-cli' && agent === 'claude-code'
        ? 'put them under "env" in its settings'
        : 'set endpoint.api_key_file and endpoint.base_url';
    warnings.push(
      `The judge's key or address is not in its config, and is not recorded: start ${title} with the variables that give it, or ${remedy}.`,
    );
  }
  if (off) warnings.push(`${target.settingsFile} sets ${off}, so ${title} will not run the hook.`);
  for (const other of known)
    if (
      target.project !== null &&
      other.project === target.project &&
      !isSame(other, target) &&
      other.destination !== model.destination
    )
      warnings.push(
        `A project goes to one destination, so its hook for ${other.destination} will send nothing more: remove it with ${commandFor('uninstall', other)}.`,
      );
  return { consent, command: hookCommand({ ...consent, dataFolder }), model, settings, warnings };
}

/** Adds the hook and records the consent. Returns whether the settings file changed. */
export function installHook({ consent }: InstallPlan): boolean {
  const { dataFolder } = findPlaces();
  // Read afresh, since the file may have changed while the person was being asked.
  const changed = HOOKED[hookedAgentOf(consent)].set(consent.settingsFile, hookWords({ ...consent, dataFolder }));
  setConsent(new HookFolder(dataFolder), consent, consent);
  return changed;
}

/** Whether there is a consent for a target. */
export const isInstalled = (target: HookTarget): boolean =>
  salvageConsents(new HookFolder(findPlaces().dataFolder)).some((one) => isSame(one, target));

/** Withdraws a consent, and removes the hook unless another needs it. `remaining` has the settings files of the others. */
export function uninstallHook(target: HookTarget): { changed: boolean; remaining: string[] } {
  const folder = new HookFolder(findPlaces().dataFolder);
  const remaining = salvageConsents(folder).flatMap((one) => (isSame(one, target) ? [] : one.settingsFile));
  const changed = remaining.includes(target.settingsFile)
    ? isInstalled(target)
    : HOOKED[hookedAgentOf(target)].set(target.settingsFile, undefined);
  setConsent(folder, target, undefined);
  return { changed, remaining: [...new Set(remaining)] };
}
