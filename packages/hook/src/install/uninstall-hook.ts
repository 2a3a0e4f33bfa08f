import { findPlaces } from '@touchstone/config';
import { HookFolder } from '../trigger/hook-folder.js';
import { ClaudeSettings } from './claude-settings.js';
import { salvageConsents, setConsent } from './consent.js';
import type { HookTarget } from './hook-target.js';

/** Removes the hook and withdraws its consent. `remaining` has the settings files of other installations. */
export function uninstallHook({ settingsFile }: HookTarget): { changed: boolean; remaining: string[] } {
  const changed = new ClaudeSettings(settingsFile).removeHook().save();
  const folder = new HookFolder(findPlaces().dataFolder);
  setConsent(folder, settingsFile, undefined);
  return { changed, remaining: salvageConsents(folder).map((consent) => consent.settingsFile) };
}
