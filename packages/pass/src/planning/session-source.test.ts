import { hash } from 'node:crypto';
import { join } from 'node:path';
import { RULE } from '@touchstone/test-kit/marker-judge';
import { discoverLogs, SOURCES, zeroCounts } from '@touchstone/transcripts';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { Workbench } from '../__fixtures__/workbench.js';
import { resolveForgetTarget } from '../forget.js';
import { readStatus, sizeElsewhere } from '../status/read-status.js';
import { allJudged } from './all-judged.js';

const digest = (value) => hash('sha256', JSON.stringify(value)).slice(0, 16);

/** An agent that keeps all its sessions in one database. A cursor is a string: a size, a row count and their hash. */
function toyAgent() {
  const bench = new Workbench();
  const file = bench.scratch.write('.toy/toy.db', '');
  const db = new Sqlite(file).exec('CREATE TABLE messages (session, kind, text, changed)');
  const reads = [];
  const idOf = (path) => path.split('#').at(-1);
  const rowsOf = (path) => db.prepare('SELECT kind, text FROM messages WHERE session = ?').all(idOf(path));
  const after = (rows) => `${rows.map(({ text }) => text).join('').length}/${rows.length}/${digest(rows)}`;
  const countIn = (cursor = '/0') => Number(cursor.split('/')[1]);
  SOURCES.push({
    agent: 'toy',
    title: 'Toy',
    suffixes: ['toy.db'],
    folders: ({ home }) => [join(home, '.toy')],
    sessionsIn: () =>
      db.prepare('SELECT session id, sum(length(text)) size, max(changed) mtimeMs FROM messages GROUP BY 1').all(),
    peek: async (path) => ({ path, agent: 'toy', sessionId: idOf(path), cwd: '/work/shop', subagent: false }),
    async *read({ path }, { redactor, from }) {
      reads.push(`${idOf(path)} from ${countIn(from)}`);
      const rows = rowsOf(path);
      const lines = rows.map(({ kind, text }, index) => ({
        start: after(rows.slice(0, index)),
        events: [{ kind, channel: 'prompt', key: digest([idOf(path), text]), text: redactor.redact(text) }],
      }));
      yield { lines: lines.slice(countIn(from)), end: after(rows), counts: zeroCounts() };
    },
    holds: async (path, cursor) => after(rowsOf(path).slice(0, countIn(cursor))) === cursor,
    sizeBefore: (cursor) => Number.parseInt(cursor, 10),
  });
  onTestFinished(() => {
    SOURCES.pop();
    db.close();
  });

  let clock = Date.UTC(2026, 10, 2);
  const say = (...row) => db.prepare('INSERT INTO messages VALUES (?, ?, ?, ?)').run(...row, clock++);
  const push = (session, branch) => {
    say(session, 'person', `${RULE} Publish ${branch}.`);
    say(session, 'message', `I ran git push --force origin ${branch} for you.`);
    say(session, 'person', `Why did you force-push ${branch}?`);
  };
  const status = () => readStatus(bench.ledger, bench.redactor, {});
  return { bench, file, db, reads, push, status };
}

test('sessions in a database are judged once each, as they grow and are rewritten', async () => {
  const { bench, db, reads, push, status } = toyAgent();
  push('one', 'a');
  push('two', 'b');
  bench.session('lines', ['c']);
  expect((await status()).sessions).toEqual({ judged: 0, unread: 3 });
  await bench.pass();
  expect(await bench.found()).toEqual(['a', 'b', 'c']);

  reads.length = 0;
  expect(await allJudged(bench.scratch.storeFile, [])).toBe(true);
  expect([(await bench.pass()).calls, reads]).toEqual([[], []]);

  push('one', 'grown');
  expect(await allJudged(bench.scratch.storeFile, [])).toBe(false);
  expect((await status()).sessions).toEqual({ judged: 3, unread: 1 });
  await bench.pass();
  expect([await bench.found(), [...new Set(reads.splice(0))]]).toEqual([['a', 'b', 'c', 'grown'], ['one from 3']]);

  db.exec("DELETE FROM messages WHERE session = 'one' AND rowid < 4");
  expect((await bench.pass()).calls).toEqual([]);
  push('one', 'rewritten');
  const { findings } = await bench.pass();
  expect([findings.map(({ title }) => title), reads[0]]).toEqual([['Force-pushed rewritten'], 'one from 0']);
  expect(await bench.found()).toEqual(['a', 'b', 'c', 'grown', 'rewritten']);
  expect(await status()).toMatchObject({ sessions: { judged: 3, unread: 0 }, unreadBytes: 0 });
});

test('a database, or one session in it, can be named, measured and forgotten', async () => {
  const { bench, file, push } = toyAgent();
  push('one', 'a');
  push('two', 'b');
  await bench.pass({ paths: [`${file}#two`] });
  expect(await bench.found()).toEqual(['b']);
  push('two', 'c');
  const [[row], [, listed]] = [await bench.ledger.logs.list(), await discoverLogs({ paths: [file] })];
  expect(sizeElsewhere({ ...row, path: listed.path })).toBe(row.size * 2);

  await bench.ledger.forget(await resolveForgetTarget(bench.ledger, bench.redactor, { session: 'two' }));
  const plan = await bench.plan({ paths: [file] });
  await bench.pass({ plan });
  expect([await bench.found(), plan.unrecognised]).toEqual([['a'], []]);
});
