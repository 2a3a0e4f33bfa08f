import { readdirSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { decodeText, orUndefined } from '@touchstone/host';
import { checkoutOf } from '../../projects/repository.js';
import { type CleanUpPeriod, type MachineOptions, machineOf } from '../../source.js';
import { configFolder } from './startup-instructions.js';

export interface CleanUpOptions extends MachineOptions {
  /** Folders in which Claude Code has run, beside those that it lists itself. */
  readonly folders?: readonly string[];
  /** Where an organisation's settings are. The default is the platform's. */
  readonly managedFolder?: string;
}

const DEFAULT_DAYS = 30;

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

function readJson(file: string): Record<string, unknown> {
  return orUndefined(() => JSON.parse(decodeText(readFileSync(file)))) ?? {};
}

/** The last by name comes first, as it overrides the rest. */
function dropIns(folder: string): string[] {
  const names = (orUndefined(() => readdirSync(folder)) ?? []).filter((name) => /^[^.].*\.json$/.test(name));
  return names
    .sort()
    .reverse()
    .map((name) => join(folder, name));
}

/** The period in the first of the files that has one. */
function periodIn(files: readonly string[]): Omit<CleanUpPeriod, 'longerInProject'> | undefined {
  for (const settingsFile of files) {
    const days = readJson(settingsFile).cleanupPeriodDays;
    if (typeof days === 'number' && days >= 1) return { days, settingsFile };
  }
  return undefined;
}

/**
 * Claude Code sweeps the logs of every project when it starts, by the `cleanupPeriodDays` in force where it starts.
 * So the shortest period counts, unless an organisation has set one, which overrides them all.
 */
export function cleanUpPeriod({
  folders = [],
  managedFolder = MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code',
  ...options
}: CleanUpOptions = {}): CleanUpPeriod {
  const machine = machineOf(options);
  const config = configFolder(machine);
  const managed = periodIn([
    join(config, 'remote-settings.json'),
    ...dropIns(join(managedFolder, 'managed-settings.d')),
    join(managedFolder, 'managed-settings.json'),
  ]);
  if (managed) return { ...managed, longerInProject: false };

  const settingsFile = join(config, 'settings.json');
  const user = periodIn([settingsFile]) ?? { days: DEFAULT_DAYS, settingsFile };
  const { projects } = readJson(join(machine.env.CLAUDE_CONFIG_DIR ? config : machine.home, '.claude.json'));
  const inProjects = [...new Set([...folders, ...Object.keys(projects ?? {})])].filter(isAbsolute).flatMap((folder) => {
    const local = [folder, checkoutOf(folder) ?? folder].map((root) => join(root, '.claude', 'settings.local.json'));
    return periodIn([...local, join(folder, '.claude', 'settings.json')]) ?? [];
  });
  const shortest = inProjects.reduce((least, period) => (period.days < least.days ? period : least), user);
  return { ...shortest, longerInProject: shortest === user && inProjects.some(({ days }) => days > user.days) };
}
