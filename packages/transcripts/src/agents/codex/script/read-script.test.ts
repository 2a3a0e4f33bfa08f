import { codexLog } from '@touchstone/test-kit/codex-log-builder';
import { expect, it } from 'vitest';
import { fakeToken, readAll, roundTrip, writeLog } from '../../../__fixtures__/logs.js';

const start = () => codexLog({ sessionId: 'one', meta: { history_mode: 'paginated' } });
const leaveOut = (folder) => /^\/work\/(?:private|my secret)(?:\/|$)/.test(folder);
const run = (cmd, more = '') => `text(await tools.exec_command({cmd: "${cmd}"${more}}));`;
const patch = (path) => `*** Begin Patch\\n*** Add File: ${path}\\n+hidden\\n*** End Patch`;

/** Reads a log whole, and checks that two reads give the same wherever the first stops. */
async function read(log, options = {}) {
  const path = writeLog(String(log));
  const whole = await readAll(path, options);
  for (const { index } of String(log).matchAll(/\n/g)) {
    const first = await readAll(path, { ...options, until: index + 1 });
    const rest = await readAll(path, { ...options, from: roundTrip(first.end) });
    expect([...first.events, ...rest.events]).toEqual(whole.events);
  }
  return whole;
}

it.each([{}, { leaveOut }])('gives each command and patch once (%#)', async (options) => {
  const log = start()
    .script(
      `${run('make')} const patch = "${patch('a')}"; await tools.apply_patch(patch);`,
      [{ cmd: 'make', output: 'ok' }, { changes: { '/work/app/a': { type: 'add', content: 'x' } } }],
      'ok',
    )
    .script('for (const cmd of ["ls", "pwd"]) await tools.exec_command({cmd});', [{ cmd: 'ls' }, { cmd: 'pwd' }]);
  const { story } = await read(log, options);
  expect(story.join()).toBe('call: make,result: ok,call: /work/app/a,result,call: ls,result,call: pwd,result');
});

it('shows of a script only what its steps do not, and keeps it redacted meanwhile', async () => {
  const source = `for (const cmd of ["make"]) await tools.exec_command({cmd}); await tools.deploy({key: "${fakeToken()}"})`;
  const { events, lines } = await read(start().script(source, [{ cmd: 'make' }], 'denied', 'failed'));
  expect(events.slice(2)).toMatchObject([
    { tool: 'exec', detail: expect.stringMatching(/\["\(shown above\)"\].*deploy\(\{key: "\[REDACTED/) },
    { failed: true, text: expect.stringContaining('denied') },
  ]);
  expect(JSON.stringify(lines)).not.toContain(fakeToken());
});

it('gives a command that outlives its script where it began, and its result where it ended', async () => {
  const log = start().script(run('serve'), [], 'starting').say('It is up.').step({ cmd: 'serve', output: 'bye' });
  const { story, events } = await read(log);
  expect(story).toEqual(['call: serve', 'result: \nstarting', 'message: It is up.', 'result: bye']);
  expect(events[3].callId).toBe(events[0].callId);
});

it.each([
  ['a named folder', run('hidden', ', workdir: "../private"'), [{ cmd: 'hidden', cwd: '/work/private' }]],
  ['a folder with a space', run('hidden', ', workdir'), [{ cmd: 'hidden', cwd: '/work/my%20secret' }]],
  ['a step that has not ended', run('hidden', ', "workdir": "/work/private"'), []],
  ['a folder that is worked out', run('hidden', ', workdir: base + "ivate"'), []],
  ['a template', `await tools.exec_command({cmd: "hidden", workdir: \`$\{base}ivate\`})`, []],
  ['a tool under another name', 'const { exec_command: go } = tools; go(hidden)', []],
  ['a patch that failed', `await tools.apply_patch("${patch('../private/a')}")`, []],
  ['a move', 'tools.apply_patch(hidden)', [{ changes: { '/work/app/a': { move_path: '/work/private/hidden' } } }]],
  ['what an earlier script stored', 'text(load("hidden"))', []],
])('leaves out a script, its output and what follows from it, for %s', async (_, source, steps) => {
  const log = start()
    .script(source, steps, 'hidden', 'running with cell ID 4')
    .call('wait', { cell_id: '4' }, 'Script completed\nWall time 1 seconds\nOutput:\nhidden')
    .script('text(await tools.write_stdin({session_id: 7}))', [], 'hidden')
    .call('write_stdin', { session_id: 7 }, 'hidden')
    .script(run('make'), [{ cmd: 'make' }]);
  expect((await read(log, { leaveOut })).story).toEqual(['excluded', 'call: make', 'result']);
});
