import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const REAL_LOGS = beside('../../../../shared/data/transcripts');
const DEMO_LOGS = beside('../../../apps/cli/demo/sessions');

/** The built CLI. */
export const PROGRAM = resolve(process.env.TOUCHSTONE_BIN ?? beside('../../../apps/cli/dist/touchstone.js'));

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** What a row is given: its sizes, the logs to repeat, and a scratch home with no credentials. */
export class Bench {
  constructor({ scale, logs }) {
    /** Multiplies the row's sizes. */
    this.scale = scale;
    /** A folder of logs: real ones if `realLogs`, and otherwise the demo's. */
    this.logs = resolve(logs ?? (existsSync(REAL_LOGS) ? REAL_LOGS : DEMO_LOGS));
    this.realLogs = this.logs !== DEMO_LOGS;
    /** The scratch home, which is removed after the row. */
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'touchstone-bench-')));
    this.dataFolder = join(this.folder, 'touchstone');
    this.program = PROGRAM;
    this.env = { HOME: this.folder, USERPROFILE: this.folder, TOUCHSTONE_HOME: this.dataFolder };
  }

  /** A size at this run's scale. */
  scaled(size) {
    return Math.max(1, Math.round(size * this.scale));
  }

  /** Empties the data folder, and writes a config that judges through the server at `url`. */
  configure(url, settings = {}) {
    rmSync(this.dataFolder, { recursive: true, force: true });
    mkdirSync(this.dataFolder);
    const config = { model: 'stand-in', endpoint: { base_url: `${url}/v1` }, ...settings };
    writeFileSync(join(this.dataFolder, 'config.yaml'), JSON.stringify(config));
  }

  /**
   * Runs Node to its end, and gives `ms`, `stdout` and `stderr`. With `usage` it also gives `cpuMs` and `peakMb`, by
   * a preload that would distort a start-up time. It throws on an exit code that is not among `codes`.
   */
  async node(args, { input, env, usage = false, codes = [0] } = {}) {
    const preload = usage ? ['--require', beside('report-usage.cjs')] : [];
    const start = performance.now();
    const child = spawn(process.execPath, [...preload, ...args], {
      cwd: this.folder,
      env: { ...this.env, ...env },
      stdio: Array(usage ? 4 : 3).fill('pipe'),
    });
    child.stdin.on('error', () => {}).end(input);
    const [[code], stdout, stderr, used] = await Promise.all([once(child, 'close'), ...child.stdio.slice(1).map(text)]);
    const ms = performance.now() - start;
    if (!codes.includes(code)) throw new Error(`node ${args.join(' ')} ended with ${code}: ${stderr.slice(-2000)}`);
    if (!usage) return { ms, stdout, stderr };
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(used);
    return { ms, stdout, stderr, cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMb: (maxRSS * 1024) / 1e6 };
  }

  /** Runs the CLI, as `node` does. */
  touchstone(args, options) {
    return this.node([this.program, ...args], options);
  }

  /** Times each of `works` in turn with `node -e 0`, so that a change of load falls on all, and compares medians. */
  async againstBareNode(works, { runs, atMost }) {
    const all = [() => this.node(['-e', '0']), ...Object.values(works)];
    const times = all.map(() => []);
    for (let run = 0; run < runs; run++) {
      for (const [index, work] of all.entries()) times[index].push((await work()).ms);
    }
    const [baseline, ...values] = times.map(median);
    return Object.keys(works).map((work, index) => ({
      work,
      value: values[index],
      baseline,
      against: 'node -e 0',
      unit: 'ms',
      atMost,
    }));
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
