import { hash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expandHome, type Settings } from '@touchstone/config';
import { findPlaces } from '@touchstone/config/places';
import { replaceFile } from '@touchstone/host';
import type { KeySources } from '@touchstone/models';
import manifest from '../package.json' with { type: 'json' };
import type { JudgeFlags } from './judge/judge.js';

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
export function settingsKey(paths: readonly string[], flags: JudgeFlags): string | undefined {
  const { judgeConfig, judgeModel, batchTokens, concurrency, budget, project, excludeAutomated } = flags;
  try {
    const folder = dirname(findPlaces().configFile);
    // A misnamed config is a mistake too.
    const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
    const files = names.filter((name) => name.startsWith('config.')).map((name) => join(folder, name));
    if (judgeConfig !== undefined) files.push(resolve(expandHome(judgeConfig)));
    const variables = Object.keys(process.env)
      .filter((name) => VARIABLES.test(name))
      .sort()
      .map((name) => [name, name.endsWith('_KEY') ? Boolean(process.env[name]) : process.env[name]]);
    const given = [judgeModel, batchTokens, concurrency, budget !== undefined, excludeAutomated];
    const scope = project === undefined ? [] : [project, paths, process.cwd()];
    return hash('sha256', JSON.stringify([manifest.version, files.map(stampOf), variables, given, scope]));
  } catch {
    return undefined;
  }
}

/** Changes when the model's key may have gone. Nothing in it derives from the key. */
function apiKeyStampOf({ file, variables }: KeySources): string {
  const values = variables.map((name) => process.env[name]?.trim());
  return hash('sha256', JSON.stringify(file === undefined ? values.map(Boolean) : [stampOf(file), values]));
}

/** What these settings exclude, if `judge` has accepted them before. */
export function checkedExclusions(key: string): Exclusions | undefined {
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
