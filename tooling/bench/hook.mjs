// Compares the wall time of `hook run` with that of `node -e 0`, in a scratch home. No model is called.
// Usage, after a build: node tooling/bench/hook.mjs [--runs 60] (TOUCHSTONE_BIN names another build)
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { runs } = parseArgs({ options: { runs: { type: 'string', default: '60' } } }).values;
const program =
  process.env.TOUCHSTONE_BIN ?? fileURLToPath(new URL('../../apps/cli/dist/touchstone.js', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'touchstone-bench-'));
const dataFolder = join(home, 'touchstone');
const env = { HOME: home, USERPROFILE: home, TOUCHSTONE_HOME: dataFolder };
const transcript = join(home, 'session.jsonl');

function node(args, input) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { env, input, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return { ms: performance.now() - start, stdout };
}

function hook(event) {
  const input = JSON.stringify({ hook_event_name: event, transcript_path: transcript, cwd: home });
  return node([program, 'hook', 'run', '--data-folder', dataFolder], input).ms;
}

async function workerGone() {
  while (JSON.parse(node([program, 'status', '--json']).stdout).hook.workerPid) await sleep(200);
}

mkdirSync(dataFolder);
writeFileSync(join(dataFolder, 'config.yaml'), 'model: none\nendpoint: { base_url: "http://127.0.0.1:1" }\n');
writeFileSync(transcript, '{}\n');
node([program, 'hook', 'install', '--yes']);
hook('Stop');
await workerGone();

const times = { 'node -e 0': [], 'hook run, nothing due': [], 'hook run, starting a pass': [] };
for (let run = 0; run < Number(runs); run++) {
  times['node -e 0'].push(node(['-e', '0']).ms);
  times['hook run, nothing due'].push(hook('Stop'));
  times['hook run, starting a pass'].push(hook('SessionEnd'));
  await workerGone();
}
rmSync(home, { recursive: true, force: true });

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
for (const [name, values] of Object.entries(times)) {
  const ratio = median(values) / median(times['node -e 0']);
  console.log(`${name.padEnd(27)}${median(values).toFixed(1)} ms  ${ratio.toFixed(2)}×`);
}
