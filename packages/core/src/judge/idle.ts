import { hash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Settings } from '@touchstone/config';
import { findPlaces } from '@touchstone/config/places';
import { absolutePath, environment, replaceFile, usablePath, workingFolder } from '@touchstone/host';
import { hasUngrouped } from '@touchstone/ledger';
import type { KeySources } from '@touchstone/models';
import { allJudged } from '@touchstone/pass';
import manifest from '../../package.json' with { type: 'json' };

/** The choices whose whole effect on a `judge` with nothing new is covered by `isIdle`. */
export interface JudgeSelection {
  /** Log files, or folders to search. The default is the agents' own. */
  readonly paths?: readonly string[];
  /** A name, an id or a path. */
  readonly project?: string;
  readonly since?: Date;
  /** At most this many sessions, newest first. */
  readonly limit?: number;
  /** In dollars. */
  readonly budget?: number;
  readonly judgeConfig?: string;
  readonly judgeModel?: string;
  readonly batchTokens?: number;
  readonly concurrency?: number;
  readonly lookback?: boolean;
  readonly verify?: boolean;
  readonly excludeAutomated?: boolean;
}

type Exclusions = Pick<Settings, 'excludeProjects' | 'excludeAutomated'>;

interface Accepted {
  readonly exclusions?: Exclusions;
  readonly apiKey: KeySources;
  readonly apiKeyStamp: string;
}

/** By `settingsKey`, oldest first. */
type Checked = Record<string, Accepted>;

const MOST_KEPT = 20;
const VARIABLES = /^(?:TOUCHSTONE_.*|.*_API_KEY|.*_BASE_URL|HOME|USERPROFILE)$/;

const checkedFile = (): string => join(findPlaces().dataFolder, 'checked-settings.json');

function readChecked(): Checked {
  try {
    return { ...JSON.parse(readFileSync(checkedFile(), 'utf8')) };
  } catch {
    return {};
  }
}

/** Throws for a pipe, as in `--judge-config <(…)`, which holds something else each time. */
function stampOf(path: string): unknown[] {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error(`${path} is not a regular file.`);
  return [path, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs];
}

/**
 * A hash of all that decides whether `judge` accepts its settings and `--project`, found without loading them, which
 * takes longer than listing thousands of logs. Undefined if that cannot be told.
 */
export function settingsKey(selection: JudgeSelection): string | undefined {
  const {
    paths = [],
    judgeConfig,
    judgeModel,
    batchTokens,
    concurrency,
    budget,
    project,
    excludeAutomated,
  } = selection;
  try {
    const folder = dirname(findPlaces().configFile);
    // A misnamed config is a mistake too.
    const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
    const files = names.filter((name) => name.startsWith('config.')).map((name) => join(folder, name));
    if (judgeConfig !== undefined) files.push(absolutePath(judgeConfig));
    const variables = Object.keys(environment())
      .filter((name) => VARIABLES.test(name))
      .sort()
      .map((name) => [name, name.endsWith('_KEY') ? Boolean(environment()[name]) : environment()[name]]);
    const given = [judgeModel, batchTokens, concurrency, budget !== undefined, excludeAutomated];
    const scope = project === undefined ? [] : [project, paths, workingFolder()];
    return hash('sha256', JSON.stringify([manifest.version, files.map(stampOf), variables, given, scope]));
  } catch {
    return undefined;
  }
}

/** Changes when the model's key may have gone. Nothing in it derives from the key. */
function apiKeyStampOf({ file, variables }: KeySources): string {
  const values = variables.map((name) => environment()[name]?.trim());
  return hash('sha256', JSON.stringify(file === undefined ? values.map(Boolean) : [stampOf(file), values]));
}

/** What these settings exclude, if `judge` has accepted them before. */
function checkedExclusions(key: string): Exclusions | undefined {
  try {
    const accepted = readChecked()[key];
    return accepted && accepted.apiKeyStamp === apiKeyStampOf(accepted.apiKey) ? accepted.exclusions : undefined;
  } catch {
    return undefined;
  }
}

export function noteChecked(
  key: string,
  { excludeProjects, excludeAutomated }: Exclusions,
  readKeySources: () => KeySources,
): void {
  if (checkedExclusions(key)) return;
  try {
    const apiKey = readKeySources();
    const all = {
      ...readChecked(),
      [key]: { exclusions: { excludeProjects, excludeAutomated }, apiKey, apiKeyStamp: apiKeyStampOf(apiKey) },
    };
    replaceFile(checkedFile(), JSON.stringify(Object.fromEntries(Object.entries(all).slice(-MOST_KEPT))));
  } catch {
    // The next `judge` merely loads its settings again.
  }
}

/** For when a `--project` that was accepted may no longer be. */
export function clearChecked(): void {
  rmSync(checkedFile(), { force: true });
}

/**
 * Whether `judge` would find nothing to do, told without loading the settings or opening a log. False includes
 * "cannot tell".
 */
export async function isIdle(selection: JudgeSelection): Promise<boolean> {
  const { paths = [], project, since } = selection;
  const key = settingsKey(selection);
  const exclusions = key && checkedExclusions(key);
  return (
    Boolean(exclusions) &&
    !hasUngrouped(findPlaces().storeFile) &&
    allJudged(findPlaces().storeFile, paths.map(usablePath), { project, since, ...exclusions })
  );
}
