import { mkdirSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { scratchStore } from '../__fixtures__/scratch-store.js';

const fixture = (name) => readFileSync(new URL(`../__fixtures__/${name}`, import.meta.url), 'utf8');

function rowsOf(path) {
  const sqlite = new Sqlite(path);
  const tables = sqlite.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const rows = Object.fromEntries(tables.map((table) => [table, sqlite.prepare(`SELECT * FROM ${table}`).all()]));
  sqlite.close();
  return rows;
}

test('a version-1 store opens whole, and gives the findings, marks and spend that its release gave', async () => {
  const { scratch, path, open } = scratchStore();
  mkdirSync(scratch.dataFolder, { recursive: true });
  new Sqlite(path).exec(fixture('version-1.sql')).close();
  const before = rowsOf(path);
  expect(Object.keys(before).filter((table) => before[table].length === 0)).toEqual([]);

  const ledger = open();
  await ledger.verify();
  expect({
    findings: await ledger.findings.list({ dismissed: true }),
    marks: await ledger.findings.counts(),
    spend: await ledger.spending.totals(),
    fixes: await ledger.fixes.list(),
  }).toEqual(JSON.parse(fixture('version-1.json')));
  const [{ alias, finding_id: id }] = before.finding_aliases;
  expect(await ledger.findings.get(alias)).toMatchObject({ id, mark: 'dismissed' });
  expect(rowsOf(path)).toMatchObject(before);
  expect(await ledger.projectRecords.sentTo('recorded replies')).toContain('8b7d97c78ba1e74b');
});
