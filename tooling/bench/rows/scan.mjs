import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from '../helpers/bench.mjs';
import { readLogs, repeatLogs } from '../helpers/repeat-logs.mjs';

const BASELINE = fileURLToPath(new URL('../helpers/parse-lines.mjs', import.meta.url));
/** The two take turns, so that a change of load falls on both. */
const ROUNDS = 5;

/** A first `scan` of 1 GB, against one thread that only parses it. Both find the files in the page cache. */
export default async function scan(bench) {
  const folder = join(bench.folder, 'logs');
  const { bytes, files } = repeatLogs(readLogs(bench.logs), folder, { bytes: bench.scaled(1e9) });
  const [baselines, scans] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    baselines.push(await bench.node([BASELINE, folder], { usage: true }));
    scans.push(await bench.touchstone(['scan', folder], { usage: true }));
  }
  const [baseline, { ms, cpuMs }] = [baselines, scans].map((runs) => ({
    ms: median(runs.map((run) => run.ms)),
    cpuMs: median(runs.map((run) => run.cpuMs)),
  }));
  const peakMb = Math.max(...scans.map((run) => run.peakMb));
  const work = `scan of ${Math.round(bytes / 1e6)} MB in ${files} ${bench.realLogs ? 'real' : 'demo'} logs`;
  const against = 'reading, splitting and parsing';
  return [
    { work, value: ms, baseline: baseline.ms, against, unit: 'ms', atMost: 2 },
    { work: 'its processor time', value: cpuMs, baseline: baseline.cpuMs, against, unit: 'ms' },
    { work: 'its peak memory', value: peakMb, unit: 'MB', atMost: 300 },
  ];
}
