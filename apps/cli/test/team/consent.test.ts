import { once } from 'node:events';
import { openTouchstone } from '@touchstone/core';
import { markerJudge } from '@touchstone/test-kit/marker-judge';
import { cliPath } from '@touchstone/test-kit/scratch';
import { hasTerminal, startInTerminal } from '@touchstone/test-kit/terminal';
import { expect, it, onTestFinished } from 'vitest';
import { setUpHook, standIn } from '../hook/hook-scratch.js';
import { expectRefusal } from '../world.js';
import { person, REMOTE } from './people.js';

const HERS = /zebra|Stripes/;
const sent = ({ requests }) => requests.map(({ user }) => user).join('\n');

async function annsExport() {
  const ann = await person('Ann', { habit: 'Stripes' });
  await ann.judge({ a1: ['zebra-1'], a2: ['zebra-2'] });
  return ann.exported();
}

async function setUp() {
  const remedy = { json: { reasoning: '', checks: [], instruction: { text: 'Never force-push.', replaces: '' } } };
  const me = await person('Me', { handler: (request) => (request.stage === 'remedy' ? remedy : markerJudge(request)) });
  await me.take(await annsExport());
  return me;
}

it('--yes sends no imported finding, and a line in the config does', async () => {
  const me = await setUp();
  const [{ id: hers }] = (await me.scratch.json(['problems'])).problems;
  expect((await me.ok(['propose', hers, '--yes'])).stderr).toMatch(/Not sent: 2 imported findings/);
  expectRefusal(await me.scratch.run(['fix', hers, '--user']), 2, /Only teammates/);
  expect((await me.judge({ m1: ['mine-1'], m2: ['mine-2'] })).stderr).toMatch(/Not sent: 2 imported findings/);
  // This places her findings in a habit that the model is shown.
  await me.ok(['problems', 'move', await me.idOf('zebra-1'), await me.idOf('mine-1')]);
  await me.judge({ m3: ['mine-3'] });
  await me.ok(['problems', '--regroup', '--yes']);
  await me.ok(['propose', '--yes']);
  expect(me.server.requests.at(-1).stage).toBe('remedy');
  expect(sent(me.server)).not.toMatch(HERS);

  const served = async () => {
    const agent = openTouchstone({ env: me.scratch.env, cwd: me.at('shop') });
    return JSON.stringify([await agent.agentHabits(), await agent.agentSearch('')]);
  };
  expect(await served()).not.toMatch(HERS);
  expect(await served()).toContain('"importsHeld":2');

  me.configure({ send_imported: true });
  expect(await served()).toMatch(HERS);
  await me.ok(['propose', await me.idOf('mine-1'), '--yes']);
  expect(me.server.requests.at(-1).user).toMatch(HERS);
  me.configure({ send_imported: true, exclude_projects: ['shop'] });
  expect((await me.scratch.json(['problems', '--regroup', '--dry-run'])).packets).toEqual([]);
});

it.skipIf(!hasTerminal)('one yes at the prompt lasts, for that destination only', async () => {
  const me = await setUp();
  const env = { ...me.scratch.env, NODE: process.execPath, CLI: cliPath };
  const child = startInTerminal('"$NODE" "$CLI" problems --regroup', { env });
  onTestFinished(() => child.kill());
  const questions = ['Send imported findings? [y/N]', 'Go ahead? [y/N]'];
  let screen = '';
  child.stdout.on('data', (chunk) => {
    screen += chunk;
    if (screen.includes(questions[0]) && questions.shift()) child.stdin.write('y\n');
  });
  expect(await once(child, 'close'), screen).toEqual([0, null]);
  expect(questions).toEqual([]);
  expect(sent(me.server)).toMatch(HERS);

  const packets = async () => (await me.scratch.json(['problems', '--regroup', '--dry-run'])).packets.join();
  expect(await packets()).toMatch(HERS);
  me.configure({ send_imported: false });
  expect(await packets()).toBe('');
  me.scratch.configure((await standIn()).url);
  expect(await packets()).toBe('');
});

it('the hook sends no imported finding, whatever the config says', async () => {
  const { scratch, server } = await setUpHook({ settings: { send_imported: true } });
  scratch.write('shop/.git/config', `[remote "origin"]\nurl = ${REMOTE}\n`);
  await scratch.json(['import', await annsExport()]);
  await scratch.fireAndSettle('SessionEnd', scratch.troubled('m1', { cwd: `${scratch.home}/shop` }));
  expect(server.requests.at(-1).stage).toBe('habits');
  expect(sent(server)).not.toMatch(HERS);
  await scratch.json(['judge', '--yes']);
  expect(sent(server)).toMatch(HERS);
});
