// Scans one large Codex log under a small heap, plain and (where `zstd` is installed) compressed.
// Usage, after a build: node tooling/bench/large-log.mjs [--mib 600] [--heap 96] (TOUCHSTONE_BIN names another build)
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const options = { mib: { type: 'string', default: '600' }, heap: { type: 'string', default: '96' } };
const { mib, heap } = parseArgs({ options }).values;
const program =
  process.env.TOUCHSTONE_BIN ?? fileURLToPath(new URL('../../apps/cli/dist/touchstone.js', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'touchstone-bench-'));
const path = join(home, 'rollout.jsonl');
const line = (type, payload) => `${JSON.stringify({ timestamp: '2026-03-01T10:00:00Z', type, payload })}\n`;

function turn(number) {
  let lines = line('event_msg', { type: 'user_message', message: `Look at part ${number}.` });
  for (let step = 0; step < 10; step++) {
    const id = { call_id: `call_${number}_${step}` };
    const input = JSON.stringify({ cmd: `cat part-${number}-${step}.txt` });
    const output = Array.from({ length: 400 }, (_, row) => `row ${row * number} of part ${step}`).join('\n');
    lines += line('response_item', { type: 'function_call', name: 'exec_command', arguments: input, ...id });
    lines += line('response_item', { type: 'function_call_output', output, ...id });
  }
  return lines;
}

function measure(file) {
  const probe = join(home, 'peak.cjs');
  writeFileSync(probe, "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));");
  const flags = [`--max-old-space-size=${heap}`, '--require', probe, program];
  const start = performance.now();
  const env = { HOME: home, USERPROFILE: home, TOUCHSTONE_HOME: join(home, 'touchstone') };
  const { status, stdout, stderr } = spawnSync(process.execPath, [...flags, 'scan', file, '--json'], {
    env,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  const [{ prompts, toolCalls }] = JSON.parse(stdout).sessions;
  const [seconds, peak] = [(performance.now() - start) / 1000, /peak (\d+)/.exec(stderr)[1] / 1024];
  const size = (statSync(file).size / 2 ** 20).toFixed(0);
  console.log(
    `${size} MiB on disk: ${prompts} prompts, ${toolCalls} calls, ${seconds.toFixed(0)} s, peak ${peak.toFixed(0)} MiB`,
  );
}

try {
  writeFileSync(path, line('session_meta', { id: 'large', cwd: '/work/app' }));
  for (let number = 1; statSync(path).size < mib * 2 ** 20; number++) appendFileSync(path, turn(number));
  measure(path);
  if (spawnSync('zstd', ['-q', path]).status === 0) measure(`${path}.zst`);
} finally {
  rmSync(home, { recursive: true, force: true });
}
