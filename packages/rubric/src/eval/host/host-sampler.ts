import { cpus, freemem, totalmem } from 'node:os';
import type { ResourceSample } from '@touchstone/views';
import type { Response } from '../../bundle/rows.js';
import { sum } from '../../statistics/summaries.js';
import { linuxProbe } from './linux-probe.js';
import { macosProbe } from './macos-probe.js';
import { MB, type Memory, type Power, type Probe, realSystem } from './probe.js';
import { windowsProbe } from './windows-probe.js';

export interface SamplerOptions {
  /** Part of the server's command line. Without it, the server's memory is unknown. */
  readonly processMatch: string;
  readonly powerCheck: boolean;
  readonly onSample: (sample: ResourceSample) => void;
  readonly probe?: Probe;
}

/** The part of an answer's row that describes the host. */
export type HostFigures = Pick<
  Response,
  | 'power_source'
  | 'peak_rss_mb'
  | 'sys_used_mb'
  | 'mem_pressure_max'
  | 'throttled'
  | 'sys_used_baseline_mb'
  | 'sys_used_delta_mb'
>;

export interface HostSampler {
  /** The peaks since a time, given in seconds since 1970, or the latest sample if none is that recent. */
  since(start: number): HostFigures;
  stop(): void;
}

const EVERY_MS = { memory: 500, processes: 2000, power: 10_000 };
const PRESSURES = ['critical', 'warn', 'normal'];

function platformProbe(): Probe {
  if (process.platform === 'darwin') return macosProbe(realSystem);
  return process.platform === 'win32' ? windowsProbe(realSystem) : linuxProbe(realSystem);
}

function plainMemory(): Memory {
  return { usedMb: (totalmem() - freemem()) / MB, availableMb: freemem() / MB, swapMb: null, pressure: 'unknown' };
}

/** Makes a function that gives the share of all cores that was busy since it last gave one, in percent. */
function processorMeter(): () => number | null {
  const read = (): { idle: number; all: number } => {
    const times = cpus().map((core) => core.times);
    return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap((one) => Object.values(one))) };
  };
  let last = read();
  return () => {
    const [before, now] = [last, read()];
    if (now.all <= before.all) return null;
    last = now;
    return Math.min(100, Math.max(0, 100 * (1 - (now.idle - before.idle) / (now.all - before.all))));
  };
}

const rounded = (value: number | null): number | null => (value === null ? null : Math.round(value * 10) / 10);

function peak(values: readonly (number | null)[]): number | null {
  return values.reduce((most, value) => (value === null ? most : Math.max(most ?? value, value)), null);
}

/** Takes a baseline, then samples this machine until it is stopped. Slow measurements are taken less often. */
export async function startHostSampler(options: SamplerOptions): Promise<HostSampler> {
  const { processMatch, powerCheck, onSample, probe = platformProbe() } = options;
  const samples: ResourceSample[] = [];
  let power: Power = { source: 'unknown', throttled: false };
  let serverMb: number | null = null;
  let stopped = false;
  const processor = processorMeter();

  async function repeat(everyMs: number, measure: () => Promise<void>): Promise<void> {
    if (stopped) return;
    await measure();
    setTimeout(repeat, everyMs, everyMs, measure).unref();
  }
  async function measurePower(): Promise<void> {
    power = await probe.power();
  }
  async function measureServer(): Promise<void> {
    // Our own command line may name the server, as in `--config ollama.yaml`.
    const matches = (await probe.processes()).filter(
      ({ pid, command }) =>
        pid !== process.pid && pid !== process.ppid && command.toLowerCase().includes(processMatch.toLowerCase()),
    );
    serverMb = matches.length > 0 ? matches.reduce((sum, { rssMb }) => sum + rssMb, 0) : null;
  }
  async function measureMemory(): Promise<void> {
    const memory = (await probe.memory()) ?? plainMemory();
    if (stopped) return;
    const sample = {
      ts: Date.now() / 1000,
      sys_used_mb: rounded(memory.usedMb),
      sys_available_mb: rounded(memory.availableMb),
      swap_used_mb: rounded(memory.swapMb),
      server_rss_mb: rounded(serverMb),
      mem_pressure_level: memory.pressure,
      throttled: power.throttled,
      cpu_pct: samples.length === 0 ? null : rounded(processor()),
      baseline: samples.length === 0,
    };
    samples.push(sample);
    onSample(sample);
  }

  await Promise.all([
    powerCheck && repeat(EVERY_MS.power, measurePower),
    processMatch && repeat(EVERY_MS.processes, measureServer),
  ]);
  await repeat(EVERY_MS.memory, measureMemory);
  return {
    since(start) {
      const recent = samples.slice(Math.min(samples.findLastIndex(({ ts }) => ts < start) + 1, samples.length - 1));
      const [used, baseline] = [peak(recent.map((one) => one.sys_used_mb)), samples[0]?.sys_used_mb ?? null];
      return {
        power_source: power.source,
        peak_rss_mb: peak(recent.map((one) => one.server_rss_mb)),
        sys_used_mb: used,
        mem_pressure_max:
          PRESSURES.find((level) => recent.some((one) => one.mem_pressure_level === level)) ?? 'unknown',
        throttled: recent.some((one) => one.throttled),
        sys_used_baseline_mb: baseline,
        sys_used_delta_mb: used === null || baseline === null ? null : rounded(Math.max(0, used - baseline)),
      };
    },
    stop() {
      stopped = true;
      // A run that ends before its second sample would have no figure for the processor.
      const [only, second] = samples;
      if (only && !second) onSample({ ...only, ts: Date.now() / 1000, cpu_pct: rounded(processor()), baseline: false });
    },
  };
}
