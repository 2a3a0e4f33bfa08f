import { join, resolve } from 'node:path';
import { absolutePath, environment, expandHome, InputError, realOrGiven } from '@touchstone/host';

/** Where the hook is installed. */
export interface HookTarget {
  readonly settingsFile: string;
  /** The folder whose sessions are judged, or null for all. */
  readonly project: string | null;
}

/** The user's settings, or a project's local ones: the command holds paths that mean nothing to a teammate. */
export function hookTarget(projectFolder?: string): HookTarget {
  if (projectFolder === '') throw new InputError('--project is empty; give a folder, or nothing for the current one.');
  const absolute = (path: string): string => realOrGiven(absolutePath(path));
  if (projectFolder === undefined) {
    const folder = resolve(expandHome(environment().CLAUDE_CONFIG_DIR || '~/.claude'));
    return { settingsFile: join(folder, 'settings.json'), project: null };
  }
  const project = absolute(projectFolder);
  return { settingsFile: join(project, '.claude', 'settings.local.json'), project };
}
