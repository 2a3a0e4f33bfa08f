import { expect, test } from 'vitest';
import { gatedJudge, setUpHook, until } from './hook-scratch.js';

const outcome = async (scratch) =>
  (await scratch.json(['findings'])).findings.map(({ id, session, quotes }) => [session, id, quotes]).sort();

test('20 hooks at once start one worker, and store what an undisturbed run does', async () => {
  const { open, handler } = gatedJudge();
  const { scratch, server } = await setUpHook({ handler });
  const { scratch: calm } = await setUpHook({ install: false });
  const sessions = Array.from({ length: 20 }, (_, index) => `session-${index}`);
  for (const session of sessions) calm.troubled(session);
  await calm.json(['judge', '--yes']);

  await Promise.all(sessions.map((session) => scratch.fire('SessionEnd', scratch.troubled(session))));
  expect(scratch.starts).toBe(1);
  open();
  await scratch.settled();

  expect(await outcome(calm)).toHaveLength(20);
  expect(await outcome(scratch)).toEqual(await outcome(calm));
  const sent = server.requests.flatMap(({ stage, user }) => (stage === 'stage_a' ? user.match(/<session id.*/g) : []));
  expect(sent).toHaveLength(20);
  expect(await scratch.json(['status'])).toMatchObject({ unreadBytes: 0, spend: { calls: server.requests.length } });
});

test('a trigger that arrives during a pass is not lost', async () => {
  const { open, handler } = gatedJudge();
  const { scratch, server } = await setUpHook({ handler });
  await scratch.fire('SessionEnd', scratch.troubled('first'));
  await until(() => server.requests.length > 0);
  await scratch.fire('SessionEnd', scratch.troubled('second'));
  expect((await scratch.run(['status', '--line'])).stdout).toBe('touchstone: 0 new findings, judging\n');
  open();
  await scratch.settled();
  expect([scratch.starts, await scratch.found()]).toEqual([1, ['first', 'second']]);
});

test('nor is one that arrives during a pass by hand', async () => {
  const { open, handler } = gatedJudge();
  const { scratch, server } = await setUpHook({ handler });
  scratch.troubled('first');
  const manual = scratch.run(['judge', '--yes']);
  await until(() => server.requests.length > 0);
  await scratch.fire('SessionEnd', scratch.troubled('second'));
  expect((await scratch.json(['status'])).hook.workerPid).toBe(scratch.workerPid);
  open();
  expect((await manual).code).toBe(0);
  await scratch.settled();
  expect(await scratch.found()).toEqual(['first', 'second']);
});

test('the next hook takes up the work of a worker that was killed', async () => {
  const { open, handler } = gatedJudge();
  const { scratch, server } = await setUpHook({ handler });
  await scratch.fire('SessionEnd', scratch.troubled('one', { start: Date.now() }));
  await until(() => server.requests.length > 0);
  process.kill(scratch.workerPid, 'SIGKILL');
  await scratch.settled();
  open();
  await scratch.fireAndSettle('Stop', scratch.logPath('unwritten'));
  expect(await scratch.found()).toEqual(['one']);
  expect((await scratch.json(['status'])).spend).toMatchObject({ calls: server.requests.length, estimatedCalls: 1 });
});

test('uninstalling ends a pass that is under way', async () => {
  const { scratch, server } = await setUpHook({ handler: () => ({ hang: true }) });
  await scratch.fire('SessionEnd', scratch.troubled('one'));
  await until(() => server.requests.length > 0);
  await scratch.json(['hook', 'uninstall']);
  await scratch.settled();
  expect(server.requests).toHaveLength(1);
});
