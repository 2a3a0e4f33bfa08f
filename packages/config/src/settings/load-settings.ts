import { existsSync, lstatSync } from 'node:fs';
import { absolutePath, type Environment, environment, InputError } from '@touchstone/host';
import type { JudgeConfig } from '@touchstone/models';
import { findPlaces } from '../places.js';
import { mergeJudgeConfig } from './merge-judge-config.js';
import {
  readEnvironmentLayer,
  readFileLayer,
  readFlagLayer,
  type SettingsFlags,
  type SettingsLayer,
} from './read-layers.js';

/** Every setting, merged and with its default filled in. `judge` leaves its defaults to `@touchstone/models`. */
export interface Settings {
  readonly judge: JudgeConfig;
  readonly batchTokens: number;
  readonly concurrency: number;
  readonly lookback: boolean;
  readonly verify: boolean;
  /** Whether passages of files that the agent read may be sent. Absent until the person has said. */
  readonly fileContents?: boolean;
  /** Of titles, accounts and rules. The default is English. */
  readonly language?: string;
  readonly dailyTokens: number;
  /** How long a silent pass keeps its lease before another may take over. */
  readonly leaseSeconds: number;
  /** The agents beyond Claude Code and Codex whose logs may be sent. Unset, a prompt decides. */
  readonly sendAgents?: string[];
  /** Project names or paths. */
  readonly excludeProjects: string[];
  /** Leaves out the sessions that a program ran. */
  readonly excludeAutomated?: boolean;
  /** The name on the user's exports. */
  readonly person?: string;
  /** Whether imported findings may go to a model. Unset, a prompt decides. */
  readonly sendImported?: boolean;
  readonly redact: { readonly patterns: { name: string; regex: string }[]; readonly exceptions: string[] };
  readonly hook: { readonly minUnreadBytes: number; readonly idleMinutes: number };
  /** The files that were read, lowest precedence first. */
  readonly files: string[];
}

export interface LoadSettingsOptions {
  readonly flags?: SettingsFlags;
  /** The default is the process's own. */
  readonly env?: Environment;
  /** The file given with `--judge-config`. It must exist. */
  readonly judgeConfigFile?: string;
  /** Makes an unknown key in that file a warning, as the Python tool ignores them. `config.yaml` stays strict. */
  readonly onWarning?: (message: string) => void;
}

// A config that is there but unreadable or misnamed must not pass for absent: its exclusions and masks would lapse.
function hasConfig(file: string): boolean {
  try {
    if (lstatSync(file, { throwIfNoEntry: false })) return true;
  } catch {
    return true;
  }
  const misnamed = [file.replace(/yaml$/, 'yml'), `${file}.txt`].find((path) => existsSync(path));
  if (misnamed) throw new InputError(`${misnamed} is not read under that name; rename it to config.yaml.`);
  return false;
}

/** Merges, from the highest precedence down: flags, the environment, the judge config, `config.yaml` and defaults. */
export function loadSettings(options: LoadSettingsOptions = {}): Settings {
  const { flags = {}, env = environment(), judgeConfigFile, onWarning } = options;
  const { configFile } = findPlaces({ env });
  const files = hasConfig(configFile) ? [configFile] : [];
  if (judgeConfigFile === '') throw new InputError('--judge-config is empty; give the path of a YAML file.');
  if (judgeConfigFile) {
    const file = absolutePath(judgeConfigFile, env);
    if (!files.includes(file)) files.push(file);
  }
  const fileLayers = files.map((file) => {
    const layer = readFileLayer(file, env, file === configFile ? {} : { onWarning });
    // The text would otherwise go, without a word, to a model that the person did not mean.
    if (judgeConfigFile && file === files.at(-1) && Object.keys(layer).length === 0) {
      throw new InputError(
        `${file} sets nothing, so it names no judge: put its settings back, or leave out --judge-config to use the usual one.`,
      );
    }
    return layer;
  });
  const layers = [...fileLayers, readEnvironmentLayer(env), readFlagLayer(flags)];

  const highest = <Value>(pick: (layer: SettingsLayer) => Value | undefined): Value | undefined =>
    layers.map(pick).findLast((value) => value !== undefined);
  const all = <Item>(pick: (layer: SettingsLayer) => Item[] | undefined): Item[] => [
    ...new Set(layers.flatMap((layer) => pick(layer) ?? [])),
  ];
  return {
    judge: layers.reduce<JudgeConfig>(
      (lower, layer, index) => mergeJudgeConfig(lower, layer, { isFile: index < files.length, env }),
      {},
    ),
    batchTokens: highest((layer) => layer.batch_tokens) ?? 60_000,
    concurrency: highest((layer) => layer.concurrency) ?? 3,
    lookback: highest((layer) => layer.lookback) ?? true,
    verify: highest((layer) => layer.verify) ?? false,
    fileContents: highest((layer) => layer.file_contents),
    language: highest((layer) => layer.language),
    dailyTokens: highest((layer) => layer.daily_tokens) ?? 2_000_000,
    leaseSeconds: highest((layer) => layer.lease_seconds) ?? 300,
    sendAgents: highest((layer) => layer.send_agents),
    excludeProjects: all((layer) => layer.exclude_projects),
    excludeAutomated: highest((layer) => layer.exclude_automated),
    person: highest((layer) => layer.person),
    sendImported: highest((layer) => layer.send_imported),
    redact: {
      patterns: all((layer) => layer.redact?.patterns).map((pattern) => ({
        name: 'custom',
        ...(typeof pattern === 'string' ? { regex: pattern } : pattern),
      })),
      exceptions: all((layer) => layer.redact?.exceptions),
    },
    hook: {
      minUnreadBytes: highest((layer) => layer.hook?.min_unread_bytes) ?? 200_000,
      idleMinutes: highest((layer) => layer.hook?.idle_minutes) ?? 30,
    },
    files,
  };
}
