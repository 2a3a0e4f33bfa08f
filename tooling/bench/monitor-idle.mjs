// For 100,000 verdicts and for 50,000 findings: how soon the monitor answers, and what it uses when 20 clients idle.
// Usage, on Linux after a build: node tooling/bench/monitor-idle.mjs [--seconds 120] (TOUCHSTONE_BIN names another build)
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { seconds } = parseArgs({ options: { seconds: { type: 'string', default: '120' } } }).values;
const program =
  process.env.TOUCHSTONE_BIN ?? fileURLToPath(new URL('../../apps/cli/dist/touchstone.js', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'touchstone-bench-'));
const env = { HOME: home, TMPDIR: home };

function writeVerdicts(total) {
  const lines = [{ ts: 0, type: 'judge_start', total }];
  for (let i = 0; i < total; i++) {
    const cell = { model: `model-${i % 4}`, variant: 'none', prompt_id: `P${i}`, repeat: 0, category: 'A' };
    const outcome = { score: 1 + (i % 5), red_flag: i % 50 === 0, rationale: 'A sound answer. '.repeat(10) };
    lines.push({ ts: i, type: 'verdict', i, ...cell, ...outcome });
  }
  const path = join(home, 'judge_events.jsonl');
  writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  return path;
}

/** Fills the demo's store with copies of one of its findings, ten minutes apart. */
function writeFindings(total) {
  const { stderr } = spawnSync(process.execPath, [program, 'demo', '--keep'], { env, encoding: 'utf8' });
  const [, folder] = /TOUCHSTONE_HOME=(\S+)/.exec(stderr);
  const store = new (createRequire(program)('better-sqlite3'))(join(folder, 'store.db'));
  store.exec(`
    WITH RECURSIVE n(i) AS (SELECT count(*) FROM findings UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ${total})
    INSERT INTO findings (id, session, project_id, dimension, at, reading, found_at, mark, json, context_json)
    SELECT printf('%016x', i), session, project_id, dimension, strftime('%FT%TZ', 1750000000 + i * 600, 'unixepoch'),
      reading, found_at, mark, json_set(json, '$.id', printf('%016x', i)), context_json
    FROM n, (SELECT * FROM findings LIMIT 1)`);
  store.close();
  return folder;
}

function cpuSeconds(pid) {
  const nanoseconds = (task) => Number(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8').split(' ')[0]);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + nanoseconds(task), 0) / 1e9;
}

async function connect(url) {
  const reader = (await fetch(url)).body.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  while (!text.includes('\n\n')) text += (await reader.read()).value;
  return { reader, view: JSON.parse(/^data: (.*)$/m.exec(text)[1]) };
}

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [Math.round(performance.now() - start), result];
}

async function measure(flags, more) {
  const child = spawn(process.execPath, [program, 'monitor', '--no-open', ...flags], { env: { ...env, ...more } });
  try {
    const { origin, search } = new URL(String(await once(child.stdout, 'data')));
    const [firstMs, first] = await timed(() => connect(`${origin}/events${search}`));
    const others = await Promise.all(Array.from({ length: 19 }, () => connect(`${origin}/events${search}`)));
    const find = () => timed(async () => (await fetch(`${origin}/rows${search || '?'}&q=sound`)).json());
    const [[searchMs], [againMs]] = [await find(), await find()];
    // The time includes the one collection of the garbage that loading left, which comes within the first minute.
    const before = cpuSeconds(child.pid);
    await sleep(seconds * 1000);
    const percent = (100 * (cpuSeconds(child.pid) - before)) / seconds;
    console.log(
      `${first.view.view}, ${first.view.total} rows: view ${firstMs} ms after the URL; search ${searchMs} ms, then ${againMs} ms; idle ${percent.toFixed(2)}% of a core`,
    );
    for (const { reader } of [first, ...others]) await reader.cancel();
    if (percent >= 1) process.exitCode = 1;
  } finally {
    child.kill();
  }
}

try {
  await measure(['--events', writeVerdicts(100_000)]);
  await measure([], { TOUCHSTONE_HOME: writeFindings(50_000) });
} finally {
  rmSync(home, { recursive: true, force: true });
}
