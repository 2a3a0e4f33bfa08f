import { createRequire } from 'node:module';
import { join } from 'node:path';
import { idOf, words } from '../helpers/made-up.mjs';

const COMMANDS = [['findings', '--limit', '50'], ['findings', '--json'], ['problems'], ['report'], ['fix', idOf(0)]];

/** Replaces the store's findings with made-up ones, of which every ten share a cause. */
function fill({ program }, path, total) {
  const store = new (createRequire(program)('better-sqlite3'))(path);
  const row = store.prepare('SELECT * FROM findings').get();
  const insert = store.prepare(`INSERT INTO findings VALUES (${Object.keys(row).map((name) => `@${name}`)})`);
  store.exec('BEGIN; DELETE FROM findings');
  for (let i = 0; i < total; i++) {
    const cause = i % Math.ceil(total / 10);
    const own = { id: idOf(i), session: `session-${i >> 1}` };
    const json = JSON.stringify({
      ...JSON.parse(row.json),
      ...own,
      dimension: 'faulty-implementation',
      expectation: undefined,
      cause: words(`cause ${cause}`, 3),
      title: `Wrote the ${words(`cause ${cause}`, 4)} in a ${words(`title ${i}`, 2)}`,
      fix: `Always ${words(`rule ${cause}`, 5)} before you ${words(`fix ${i}`, 3)}.`,
      diverged: `The agent ${words(`account ${i}`, 16)}, and the person objected.`,
    });
    insert.run({ ...row, ...own, json, at: new Date(1_750_000_000_000 + i * 600_000).toISOString() });
  }
  store.exec('COMMIT');
  store.close();
}

/** The commands that read every finding, with 50,000 of them and with a tenth of that. */
export default async function findings(bench) {
  const { stderr } = await bench.touchstone(['demo', '--keep'], { env: { TMPDIR: bench.folder } });
  const [, folder] = /TOUCHSTONE_HOME=(\S+)/.exec(stderr);
  const measure = async (total) => {
    fill(bench, join(folder, 'store.db'), total);
    const runs = [];
    for (const args of COMMANDS)
      runs.push(await bench.touchstone(args, { env: { TOUCHSTONE_HOME: folder }, usage: true }));
    return runs;
  };
  const [few, many] = [bench.scaled(5000), bench.scaled(50_000)];
  const [small, large] = [await measure(few), await measure(many)];
  return large.map(({ ms, cpuMs, peakMb }, index) => ({
    work: `${COMMANDS[index].join(' ')} with ${many} findings`,
    value: ms,
    baseline: small[index].ms,
    against: `with ${few}`,
    unit: 'ms',
    atMost: 10,
    note: `${Math.round(cpuMs)} ms of processor time, ${Math.round(peakMb)} MB at the peak`,
  }));
}
