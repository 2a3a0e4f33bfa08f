import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { idOf, words } from '../helpers/made-up.mjs';

const PEOPLE = ['Ann', 'Bob', 'Cy', 'Di', 'Ed'];
const HABITS = 100;

/**
 * Replaces a demo store's findings with made-up ones of the same size, four to a session, beside as many clean
 * sessions. Everyone has the same habits in the same repositories, under titles of their own.
 */
function fill({ program }, folder, person, total) {
  const store = new (createRequire(program)('better-sqlite3'))(join(folder, 'store.db'));
  const insert = (table, row) =>
    store
      .prepare(
        `INSERT OR IGNORE INTO ${table} (${Object.keys(row).map((name) => `"${name}"`)}) VALUES (${Object.keys(row).map((name) => `@${name}`)})`,
      )
      .run(row);
  const finding = store.prepare('SELECT * FROM findings ORDER BY id').get();
  const projects = store.prepare('SELECT id, name FROM projects ORDER BY name').all();
  store.exec(
    'BEGIN; DELETE FROM findings; DELETE FROM problems; DELETE FROM drafts; DELETE FROM fixes; UPDATE logs SET turns = 0',
  );
  for (const { id, name } of projects)
    insert('project_facts', { project: id, kind: 'remote', hash: name, shown: `example.com/acme/${name}` });
  const timeOf = (session) => new Date(1_750_000_000_000 + session * 3_600_000).toISOString();
  const projectOf = (session) => projects[session % projects.length].id;
  for (let session = 0; session < total / 2; session++) {
    const [id, project] = [`${person}-${session}`, projectOf(session)];
    const log = { path_hash: id, path: '', session: id, agent: 'claude-code', size: 0, mtime_ms: 0, turns: 9 };
    insert('logs', { ...log, project_id: project, own_project_id: project, started_at: timeOf(session) });
  }
  for (let i = 0; i < total; i++) {
    const [habit, session, seed] = [i % HABITS, 2 * (i >> 2) + ((i >> 2) % 2), `${person} ${i}`];
    const own = { id: idOf(seed), session: `${person}-${session}`, at: timeOf(session) };
    const body = JSON.parse(finding.json);
    const json = JSON.stringify({
      ...{ ...body, ...own, expectation: undefined },
      cause: words(`cause ${habit}`, 3),
      title: `Wrote the ${words(`cause ${habit}`, 4)} in a ${words(`title ${seed}`, 2)}`,
      fix: `Always ${words(`rule ${habit}`, 5)} before you ${words(`fix ${seed}`, 3)}.`,
      diverged: `The agent ${words(`account ${seed}`, 16)}, and the person objected.`,
      evidence: body.evidence.map((quote, index) => ({ ...quote, text: words(`quote ${index} ${seed}`, 10) })),
    });
    insert('findings', { ...finding, ...own, json, project_id: projectOf(session), own_project_id: null, mark: null });
    const problem = `p${idOf(`${person} ${habit}`).slice(0, 11)}`;
    insert('problems', { id: problem, title: words(`habit ${person} ${habit}`, 6), titled_by: 'model' });
    insert('placements', { finding_id: own.id, problem_id: problem, by: 'model' });
  }
  store.exec('COMMIT');
  store.close();
}

/** Times a team's commands, and throws unless their results are right. */
async function measure(bench, total) {
  const runs = new Map();
  const run = async (home, args, name) => {
    const result = await bench.touchstone(args, { env: { TOUCHSTONE_HOME: home }, usage: true });
    if (name) runs.set(name, result);
    return result.stdout;
  };
  const json = async (home, args, name) => JSON.parse(await run(home, [...args, '--json'], name));
  const [homes, files] = [[], PEOPLE.map((person) => join(bench.folder, `${person}-${total}.jsonl`))];
  for (const [index, person] of PEOPLE.entries()) {
    const { stderr } = await bench.touchstone(['demo', '--keep'], { env: { TMPDIR: bench.folder } });
    homes.push(/TOUCHSTONE_HOME=(\S+)/.exec(stderr)[1]);
    fill(bench, homes[index], person, total);
    await run(homes[index], ['export', '--as', person, '--out', files[index]], 'export of one store');
  }

  const [lead, other] = ['lead', 'other'].map((name) => join(bench.folder, `${name}-${total}`));
  await run(lead, ['import', ...files], 'import of all five');
  await run(lead, ['import', ...files], 'the same import again');
  const view = await json(lead, ['problems', '--by', 'person'], 'problems --by person');
  const sessions = Math.ceil(total / 4);
  assert.equal(view.problems.flatMap(({ findings }) => findings).length, 5 * total);
  assert.deepEqual(
    view.rates.map(({ name, withFindings }) => [name, withFindings.count]),
    PEOPLE.map((person) => [person, sessions]),
  );
  for (const file of files.toReversed()) await run(other, ['import', file]);
  assert.deepEqual(await json(other, ['problems', '--by', 'person']), view);
  assert.equal((await json(lead, ['report'], 'report')).totals.findings, 5 * total);
  await run(lead, ['fix', view.problems[0].id], 'fix of the top problem');
  await run(lead, ['findings', '--limit', '50'], 'findings --limit 50');

  await run(homes[0], ['dismiss', idOf('Ann 0')]);
  await run(homes[0], ['export', '--as', 'Ann', '--out', files[0]]);
  await run(lead, ['import', files[0]], 'import of one later export');
  assert.equal((await json(lead, ['show', idOf('Ann 0')])).mark, 'dismissed');
  const [fileMb, storeMb] = [files[0], join(lead, 'store.db')].map((path) => Math.round(statSync(path).size / 1e6));
  assert.equal((await json(lead, ['team', 'remove', 'Ed'], 'team remove')).teammates.length, 4);
  const joined = view.problems.filter(({ teammates }) => teammates.length === 5).length;
  const facts = `an export has ${fileMb} MB and the store ${storeMb} MB; ${joined} of ${view.problems.length} problems span all five`;
  return { runs, facts };
}

/** Five people's stores of 10,000 findings each, and of a tenth of that. */
export default async function team(bench) {
  const [few, many] = [bench.scaled(1000), bench.scaled(10_000)];
  const [small, large] = [await measure(bench, few), await measure(bench, many)];
  return Array.from(large.runs, ([name, { ms, cpuMs, peakMb }], index) => ({
    work: `${name}, with ${many} findings each, in processor time`,
    value: cpuMs,
    baseline: small.runs.get(name).cpuMs,
    against: `with ${few}`,
    unit: 'ms',
    atMost: 10,
    note: `${Math.round(ms)} ms by the clock, ${Math.round(peakMb)} MB at the peak${index === 0 ? `; ${large.facts}` : ''}`,
  }));
}
