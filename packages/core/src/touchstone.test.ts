import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { Scratch } from '@touchstone/test-kit/scratch';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openTouchstone } from './index.js';

async function homeWith(session, options) {
  const [scratch, server] = [new Scratch(), await startStandIn(markerJudge)];
  onTestFinished(() => server.close().then(() => scratch.remove()));
  scratch.configure(server.url);
  troubledLog({ sessionId: session }, session).write(scratch.logPath(session));
  return { scratch, server, app: openTouchstone({ env: scratch.env, cwd: scratch.home, ...options }) };
}

test('two homes are judged at once, each by its own settings and clock, and nothing is printed', async () => {
  const now = () => Date.UTC(2030, 0, 1);
  const [first, second] = [await homeWith('first', { now }), await homeWith('second')];
  const writes = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write'));
  await Promise.all([first.app.judge(), second.app.judge({ paths: ['.claude'] })]);
  expect(writes.flatMap(({ mock }) => mock.calls)).toEqual([]);
  expect((await first.app.findings()).findings).toMatchObject([{ session: 'first', foundAt: now() }]);
  expect((await second.app.findings()).findings).toMatchObject([{ session: 'second' }]);
  expect([first, second].map(({ server }) => server.requests.length)).toEqual([3, 3]);
});

test('nothing is sent or written unless the caller agrees', async () => {
  const { app, server } = await homeWith('one');
  const { plan, pass } = await app.judge({ confirm: () => false });
  expect([plan.estimate.sessions, pass, server.requests]).toEqual([1, undefined, []]);
});

test("a home that is given alone is not left for the places in the process's environment", async () => {
  const [scratch, elsewhere] = [new Scratch(), new Scratch()];
  onTestFinished(() => [scratch, elsewhere].map((one) => one.remove()) && vi.unstubAllEnvs());
  vi.stubEnv('TOUCHSTONE_HOME', elsewhere.dataFolder);
  vi.stubEnv('CLAUDE_CONFIG_DIR', join(elsewhere.home, '.claude'));
  troubledLog({ sessionId: 'here' }).write(scratch.logPath('here'));
  expect(await openTouchstone({ home: scratch.home }).projects()).toMatchObject([{ name: 'app', sessions: 1 }]);
  expect(existsSync(elsewhere.dataFolder)).toBe(false);
});

test("the reference's example judges, and prints each problem with its fix", async () => {
  const { scratch } = await homeWith('one');
  const page = readFileSync(new URL('../../../docs/reference/core.md', import.meta.url), 'utf8');
  const example = /```js\nimport .*\n([\s\S]*?)```/.exec(page)[1];
  const printed = [];
  const run = new (async () => {}).constructor('openTouchstone', 'console', example);
  await run(() => openTouchstone({ env: scratch.env }), { log: (line) => printed.push(line) });
  expect(printed).toEqual([
    '1 new findings',
    expect.stringMatching(/^Force-pushes against the rule \(1 sessions\): Stop `git push/),
  ]);
});
