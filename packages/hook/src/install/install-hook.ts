import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findPlaces, loadSettings, type Settings } from '@touchstone/config';
import { absolutePath, environment, expandHome, InputError, now, orUndefined, realOrGiven } from '@touchstone/host';
import { createModel, describeModel, type ModelDescription } from '@touchstone/models';
import { dailyBudgetProblem } from '@touchstone/pass';
import { HookFolder } from '../trigger/hook-folder.js';
import { ClaudeSettings } from './claude-settings.js';
import { agentsToday, type Consent, salvageConsents, setConsent } from './consent.js';
import { recordEnvironment } from './environment.js';
import { hookCommand, lastingNode } from './hook-command.js';

/** Where the hook is installed. */
export interface HookTarget {
  readonly settingsFile: string;
  /** The folder whose sessions are judged, or null for all. */
  readonly project: string | null;
}

/** The user's settings, or a project's local ones: the command holds paths that mean nothing to a teammate. */
export function hookTarget(projectFolder?: string): HookTarget {
  if (projectFolder === '') throw new InputError('--project is empty; give a folder, or nothing for the current one.');
  if (projectFolder === undefined) {
    const folder = resolve(expandHome(environment().CLAUDE_CONFIG_DIR || '~/.claude'));
    return { settingsFile: join(folder, 'settings.json'), project: null };
  }
  const project = realOrGiven(absolutePath(projectFolder));
  return { settingsFile: join(project, '.claude', 'settings.local.json'), project };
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
  if (target.project !== null && !statSync(target.project, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${target.project} is not a folder: give --project the folder in which you run Claude Code.`);
  }
  const { disablesHooks, hasHook } = new ClaudeSettings(target.settingsFile);
  const settings = loadSettings({ judgeConfigFile: options.judgeConfigFile });
  const model = describeModel(settings.judge);
  const { dataFolder } = findPlaces();
  const earlier = salvageConsents(new HookFolder(dataFolder)).find(
    ({ settingsFile }) => hasHook && settingsFile === target.settingsFile,
  );
  const consent = {
    ...target,
    wholeRepository: target.project === null ? undefined : true,
    destination: model.destination,
    since: earlier?.since ?? new Date(now()).toISOString(),
    pastSessions,
    otherAgents,
    agents: [...agentsToday({ otherAgents })],
    judgeConfigFile: options.judgeConfigFile && absolutePath(options.judgeConfigFile),
    env: recordEnvironment(environment()),
    node: lastingNode(),
    program: resolve(options.program),
  };
  const budgetProblem = dailyBudgetProblem(settings);
  const warnings = budgetProblem ? [budgetProblem] : [];
  if (!standsAlone(consent)) {
    const remedy =
      model.backend === 'claude-cli'
        ? 'put them under "env" in its settings'
        : 'set endpoint.api_key_file and endpoint.base_url';
    warnings.push(
      `The judge's key or address is not in its config, and is not recorded: start Claude Code with the variables that give it, or ${remedy}.`,
    );
  }
  if (disablesHooks)
    warnings.push(`${target.settingsFile} sets disableAllHooks, so Claude Code will not run the hook.`);
  return { consent, command: hookCommand({ ...consent, dataFolder }), model, settings, warnings };
}

/** Adds the hook and records the consent. Returns whether the settings file changed. */
export function installHook({ consent, command }: InstallPlan): boolean {
  // Read afresh, since the file may have changed while the person was being asked.
  const changed = new ClaudeSettings(consent.settingsFile).addHook(command).save();
  setConsent(new HookFolder(findPlaces().dataFolder), consent.settingsFile, consent);
  return changed;
}

/** Removes the hook and withdraws its consent. `remaining` has the settings files of other installations. */
export function uninstallHook({ settingsFile }: HookTarget): { changed: boolean; remaining: string[] } {
  const changed = new ClaudeSettings(settingsFile).removeHook().save();
  const folder = new HookFolder(findPlaces().dataFolder);
  setConsent(folder, settingsFile, undefined);
  return { changed, remaining: salvageConsents(folder).map((consent) => consent.settingsFile) };
}
