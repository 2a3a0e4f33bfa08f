// How long `touchstone problems` takes over a store of made-up findings, in which every ten share a cause.
// Usage, after a build: node tooling/bench/problems.mjs [FINDINGS] (TOUCHSTONE_BIN names another build)
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const total = Number(process.argv[2] ?? 50_000);
const program =
  process.env.TOUCHSTONE_BIN ?? fileURLToPath(new URL('../../apps/cli/dist/touchstone.js', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'touchstone-bench-'));
const run = (args, more) =>
  spawnSync(process.execPath, [program, ...args], {
    env: { HOME: home, TMPDIR: home, ...more },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
const hash = (text) => createHash('sha256').update(text).digest();

/** Words from a vocabulary of 4,096, of which the first are the commonest. */
function words(seed, count) {
  const bytes = hash(seed);
  const word = (at) => `word${Math.floor(4096 * (bytes.readUInt16LE(at * 2) / 65_536) ** 2).toString(36)}`;
  return Array.from({ length: count }, (_, at) => word(at)).join(' ');
}

function fill(path) {
  const store = new (createRequire(program)('better-sqlite3'))(path);
  const row = store.prepare('SELECT * FROM findings').get();
  const insert = store.prepare(`INSERT INTO findings VALUES (${Object.keys(row).map((name) => `@${name}`)})`);
  store.exec('BEGIN; DELETE FROM findings');
  for (let i = 0; i < total; i++) {
    const cause = i % Math.ceil(total / 10);
    const own = { id: hash(`id ${i}`).toString('hex', 0, 8), session: `session-${i >> 1}` };
    const json = JSON.stringify({
      ...JSON.parse(row.json),
      ...own,
      dimension: 'faulty-implementation',
      expectation: undefined,
      title: `Wrote the ${words(`cause ${cause}`, 4)} in a ${words(`title ${i}`, 2)}`,
      fix: `Always ${words(`rule ${cause}`, 5)} before you ${words(`fix ${i}`, 3)}.`,
      diverged: `The agent ${words(`account ${i}`, 16)}, and the person objected.`,
    });
    insert.run({ ...row, ...own, json, at: new Date(1_750_000_000_000 + i * 600_000).toISOString() });
  }
  store.exec('COMMIT');
  store.close();
}

try {
  const [, folder] = /TOUCHSTONE_HOME=(\S+)/.exec(run(['demo', '--keep']).stderr);
  fill(join(folder, 'store.db'));
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    const { stdout } = run(['problems', '--json'], { TOUCHSTONE_HOME: folder });
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    process.stdout.write(`${total} findings, ${JSON.parse(stdout).problems.length} problems: ${seconds} s\n`);
  }
} finally {
  rmSync(home, { recursive: true });
}
