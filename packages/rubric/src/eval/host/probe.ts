import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { cpus, release, totalmem, type } from 'node:os';

export interface Memory {
  readonly usedMb: number;
  readonly availableMb: number;
  readonly swapMb: number | null;
  readonly pressure: 'normal' | 'warn' | 'critical' | 'unknown';
}

export interface Power {
  readonly source: 'ac' | 'battery' | 'unknown';
  /** False also where it cannot be measured, since the format has no third value. */
  readonly throttled: boolean;
}

export interface RunningProcess {
  readonly pid: number;
  readonly command: string;
  readonly rssMb: number;
}

/** What one platform can measure. */
export interface Probe {
  /** Undefined where the platform's own source is missing. */
  memory(): Promise<Memory | undefined>;
  power(): Promise<Power>;
  processes(): Promise<RunningProcess[]>;
}

/** A probe's view of the machine. Whatever fails reads as empty. */
export interface System {
  read(path: string): Promise<string>;
  list(folder: string): Promise<string[]>;
  run(program: string, ...args: string[]): Promise<string>;
}

export const MB = 1024 * 1024;

export const realSystem: System = {
  read: (path) => readFile(path, 'utf8').catch(() => ''),
  list: (folder) => readdir(folder).catch(() => []),
  run: (program, ...args) =>
    new Promise<string>((resolve) => {
      const options = { timeout: 5000, maxBuffer: 16 * MB, windowsHide: true };
      execFile(program, args, options, (_, stdout) => resolve(stdout));
    }).catch(() => ''),
};

/** The number that a pattern's first group matches, or `NaN`. */
export function numberIn(text: string, pattern: RegExp): number {
  return Number(pattern.exec(text)?.[1]?.replace(',', '.'));
}

/** The manifest's `host`. It names neither the machine nor its user. */
export async function describeHost(): Promise<Record<string, string>> {
  const macos = process.platform === 'darwin' && (await realSystem.run('/usr/bin/sw_vers', '-productVersion')).trim();
  return {
    os: macos ? `macOS ${macos}` : `${type()} ${release()}`,
    macos: macos || 'unknown',
    chip: cpus()[0]?.model.trim() || 'unknown',
    ram_gb: `${(totalmem() / 1024 ** 3).toFixed(1)} GB`,
    node: process.versions.node,
  };
}
