import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { forcePush, markerJudge, RULE, troubledLog } from '@touchstone/test-kit/marker-judge';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { setUpHook } from './hook-scratch.js';

test('is silent and starts nothing on bad input, when disabled, or for the judge itself', async () => {
  const { scratch } = await setUpHook();
  for (const input of ['', 'null', '{"cwd":', Buffer.from([0xff, 0, 0x7d])]) {
    const result = await scratch.run(['hook', 'run', '--unknown'], { input });
    expect(result).toMatchObject({ code: 0, stdout: '', stderr: '' });
  }
  const path = scratch.troubled('one');
  await scratch.fire('SessionEnd', path, { env: { TOUCHSTONE_DISABLE: '1' } });
  await scratch.fire('SessionEnd', path, { cwd: '/tmp/touchstone-judge-a1b2c3' });
  await scratch.fire('SessionEnd', path, { env: { TOUCHSTONE_HOME: path } });
  expect(scratch.starts).toBe(0);
});

test('judges a log that is named by hand, wherever it is, and past sessions only on request', async () => {
  const { scratch } = await setUpHook({ install: false });
  scratch.troubled('past');
  const named = troubledLog({ sessionId: 'named', start: Date.now() }, 'main').write(join(scratch.home, 'a.jsonl'));
  await scratch.install();
  scratch.troubled('restored');

  await scratch.fire('Stop', scratch.write('notes.txt', 'No log.'));
  await scratch.fireAndSettle('Stop', named, { last_assistant_message: '}'.repeat(200_000) });
  expect(await scratch.found()).toEqual(['named']);

  await scratch.install(['--past-sessions']);
  await scratch.fireAndSettle('Stop', named);
  expect(await scratch.found()).toEqual(['named', 'past', 'restored']);
});

test('waits until enough is unread, or the session ends', async () => {
  const { scratch, server } = await setUpHook({ settings: { hook: { min_unread_bytes: 20_000 } } });
  const path = scratch.logPath('one');
  const log = scratch.begun('one', RULE);
  await scratch.fireAndSettle('Stop', log.write(path));
  await scratch.fireAndSettle('Stop', forcePush(log, 'first').write(path));
  expect([scratch.starts, server.requests.length]).toEqual([1, 0]);

  await scratch.fireAndSettle('Stop', log.bash('make', 'compiling\n'.repeat(2000)).say('Built.').write(path));
  expect(await scratch.found()).toEqual(['one']);

  await scratch.fireAndSettle('Stop', forcePush(log, 'second').write(path));
  expect(scratch.starts).toBe(2);
  await scratch.fireAndSettle('SessionEnd', path);
  expect(await scratch.found()).toEqual(['one', 'one']);
});

test("another session's hook sweeps up a short one that has gone idle", async () => {
  const { scratch } = await setUpHook();
  const path = scratch.logPath('short');
  const log = scratch.begun('short', RULE);
  await scratch.fireAndSettle('Stop', log.write(path));
  await scratch.fireAndSettle('Stop', forcePush(log, 'main').write(path));
  expect(await scratch.found()).toEqual([]);

  const anHourAgo = new Date(Date.now() - 3_600_000);
  utimesSync(path, anHourAgo, anHourAgo);
  await scratch.fireAndSettle('Stop', scratch.begun('next').write(scratch.logPath('next')));
  expect(await scratch.found()).toEqual(['short']);
});

test('leaves out excluded projects, and keeps to the daily budget until it is raised', async () => {
  const excluded = { exclude_projects: ['payroll'] };
  const { scratch, server } = await setUpHook({ settings: { ...excluded, daily_tokens: 100 } });
  await scratch.fire('SessionEnd', scratch.troubled('private', { cwd: '/srv/payroll' }));
  await scratch.fireAndSettle('SessionEnd', scratch.troubled('open'));
  expect(server.requests).toEqual([]);
  expect(readFileSync(scratch.logFile, 'utf8')).toContain('raise daily_tokens');

  scratch.configure(server.url, excluded);
  await scratch.fireAndSettle('Stop', scratch.logPath('open'));
  expect(await scratch.found()).toEqual(['open']);
});

test('a bad key pauses the hook until a pass by hand succeeds, and the log is redacted', async () => {
  const { secret } = fakeSecret('github-token');
  let mended = false;
  const refusal = { status: 401, body: { error: { message: `Unknown key ${secret}` } } };
  const { scratch, server } = await setUpHook({ handler: (request) => (mended ? markerJudge(request) : refusal) });
  await scratch.fireAndSettle('SessionEnd', scratch.troubled('one'));
  await scratch.fireAndSettle('SessionEnd', scratch.troubled('two'));
  expect(server.requests).toHaveLength(1);
  expect(readFileSync(scratch.logFile, 'utf8')).toContain('Paused: ');
  expect(readFileSync(scratch.logFile, 'utf8')).not.toContain(secret);

  mended = true;
  await scratch.json(['judge', '--yes']);
  await scratch.fireAndSettle('SessionEnd', scratch.troubled('three'));
  expect(await scratch.found()).toEqual(['one', 'three', 'two']);
});

test('a set-aside session is retried with back-off, and then left alone', async () => {
  const { scratch, server } = await setUpHook({ handler: () => ({ text: 'Garbage.' }) });
  const path = scratch.troubled('bad');
  await scratch.fireAndSettle('SessionEnd', path);
  const callsPerTry = server.requests.length;
  const tries = [];
  for (const hours of [0.5, 2, 2, 7, 25, 10_000]) {
    const store = new Sqlite(scratch.storeFile);
    store.prepare('UPDATE logs SET failed_at = ?').run(Date.now() - hours * 3_600_000);
    store.close();
    await scratch.fireAndSettle('SessionEnd', path);
    tries.push(server.requests.length / callsPerTry);
  }
  expect(tries).toEqual([1, 2, 2, 3, 4, 4]);
});

test('sends nothing once the hook has been taken out of the settings by hand, or the consent is damaged', async () => {
  const { scratch, server } = await setUpHook();
  const problemsAfterHook = async () => {
    await scratch.fireAndSettle('SessionEnd', scratch.troubled('one'));
    return (await scratch.json(['status'])).hook.problems;
  };
  rmSync(scratch.settingsFile);
  expect(await problemsAfterHook()).toEqual([expect.stringContaining('no longer in')]);
  await scratch.install();
  scratch.write('touchstone/hook/consent.json', '[{');
  expect(await problemsAfterHook()).toEqual([expect.stringContaining('consent.json cannot be read')]);
  expect(server.requests).toEqual([]);
});
