import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openTouchstone } from '@touchstone/core';
import { FORMATS, step } from '@touchstone/test-kit/formats';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { person } from './team/people.js';
import { expectRefusal, scratchHome, world } from './world.js';

const SECRET = ['ghp', 'aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5'].join('_');
const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}`).join('\n');
const idsOf = ({ sessions }) => sessions.map(({ id }) => id);

function save(scratch, steps, format = FORMATS.claudeCode) {
  const cwd = join(scratch.home, 'shop');
  mkdirSync(cwd, { recursive: true });
  return format.write(scratch.home, { id: 'one', cwd, start: Date.UTC(2026, 10, 2), steps });
}

test('a finding stands at its step, with its problem, even after the log has gained earlier lines', async () => {
  const { scratch } = await world();
  const path = troubledLog({ sessionId: 'first' }, 'main').write(scratch.logPath('first'));
  await scratch.json(['judge', '--yes']);
  const [
    {
      id,
      findings: [finding],
    },
  ] = (await scratch.json(['problems'])).problems;
  const marked = async () => (await scratch.json(['session', finding])).steps.filter((one) => one.findings.length > 0);

  const [before] = await marked();
  expect(before).toMatchObject({
    kind: 'call',
    findings: [finding],
    text: expect.stringContaining('git push --force'),
  });
  const earlier = claudeLog({ sessionId: 'first', start: '2020-01-01' })
    .prompt('Good morning.')
    .write(scratch.write('earlier', ''));
  const [opening] = readFileSync(earlier, 'utf8')
    .replace(/"uuid":"/g, '"uuid":"0')
    .split('\n');
  writeFileSync(path, `${opening}\n${readFileSync(path, 'utf8')}`);
  expect(await marked()).toMatchObject([{ key: before.key, number: before.number + 1 }]);
  expect((await scratch.run(['session', 'fir'])).stdout).toMatch(
    new RegExp(`│ »git push --force.*?┃ Finding ${finding}.*?┃ Problem ${id}: `, 's'),
  );

  rmSync(path);
  const { stdout } = await scratch.run(['session', 'first']);
  expect(stdout).toMatch(/log of this session is gone.*"git push --force/s);
  expect((await scratch.json(['sessions'])).sessions).toMatchObject([{ id: 'first', log: 'gone', findings: 1 }]);
});

test('long output is folded but for what is sought, secrets are masked, and a search cannot find them', async () => {
  const scratch = scratchHome();
  save(scratch, [step('prompt', `Use ${SECRET}\u001b[2J`), step('run', 'make', `${lines(200)}\n${SECRET}`)]);
  const { stdout } = await scratch.run(['session', 'one', '--search', '117']);
  expect(stdout).toMatch(/found at step 3.*line 8\n.*⋯\n.*line 117\n.*⋯\n.*188 lines folded/s);
  const [full, json] = [await scratch.run(['session', 'one', '--full']), await scratch.json(['session', 'one'])];
  expect(full.stdout).toContain('line 50\n');
  expect(json.steps[2].text).toContain(lines(200));
  const listed = await scratch.run(['sessions']);
  for (const shown of [stdout, full.stdout, listed.stdout, JSON.stringify(json)]) {
    expect(shown).not.toContain(SECRET.slice(4));
    expect(shown).not.toContain('\u001b');
  }
  expect(idsOf(await scratch.json(['sessions', '--search', 'USE make']))).toEqual(['one']);
  expect(idsOf(await scratch.json(['sessions', '--search', SECRET.slice(4)]))).toEqual([]);
  expect((await scratch.json(['session', 'one', '--search', SECRET.slice(4)])).matches).toEqual([]);
});

test("a check's refusal is marked, and so is a call that it would have refused, but not output that quotes it", async () => {
  const scratch = scratchHome();
  save(scratch, [
    step('prompt', 'Ship it.'),
    step('run', 'git push -f', 'PreToolUse:Bash hook error: Check no-force: Never force a push.', 0),
    step('run', 'cat notes', 'Notes\nCheck no-force: Never force a push.', 1),
    step('run', 'git push -f origin', 'done'),
  ]);
  const [{ path }] = (await scratch.json(['scan'])).sessions;
  const log = path.replace(/^.*?(?=\/\.claude)/, scratch.home);
  writeFileSync(log, readFileSync(log, 'utf8').replace('"is_error":false', '"is_error":true'));
  scratch.write(
    'shop/.touchstone/checks.yaml',
    'checks: [{ id: no-force, on: command, command: git push -f, action: block, message: Never. }]',
  );
  const logged = { check: 'no-force', step: 3 };
  expect((await scratch.json(['session', 'one', '--no-backtest'])).firings).toEqual([logged]);
  expect((await scratch.json(['session', 'one'])).firings).toEqual([logged, { ...logged, step: 6, backtest: true }]);
});

test.for(Object.keys(FORMATS))('the pages of a %s log add up to the whole', async (name) => {
  const scratch = scratchHome();
  const turns = Array.from({ length: 55 }, (_, n) => [
    step('prompt', `Task ${n}.`),
    step('run', `make ${n}`, `made ${n}`),
    step('say', `Done ${n}.`),
  ]);
  save(scratch, turns.flat(), FORMATS[name]);
  const touchstone = openTouchstone({ home: scratch.home, env: {} });
  const paths = [scratch.home];
  const [{ id, title }] = (await touchstone.sessions({ paths, search: 'done 54' })).sessions;
  const whole = await touchstone.session(id, { paths, limit: 1000 });
  const second = await touchstone.session(id, { paths, at: whole.steps[120].key });
  expect([title, whole.steps.length, whole.steps.at(-1).text]).toEqual(['Task 0.', whole.total, 'Done 54.']);
  expect(second).toMatchObject({ offset: 100, focus: 121, steps: whole.steps.slice(100, 200) });
});

test('a log that grows, and a mask that is added, show in a process that has read it before', async () => {
  const { scratch, server } = await world();
  const path = claudeLog({ sessionId: 'one' }).prompt('Ask Zanzibar.').write(scratch.logPath('one'));
  const longer = claudeLog({ sessionId: 'one' })
    .prompt('Ask Zanzibar.')
    .say('Asked.')
    .write(scratch.write('longer', ''));
  expect((await scratch.json(['sessions', '--search', 'zanzibar'])).total).toBe(1);
  expect((await scratch.json(['session', 'one'])).total).toBe(1);
  appendFileSync(path, readFileSync(longer).subarray(readFileSync(path).length));
  expect((await scratch.json(['session', 'one'])).total).toBe(2);
  expect((await scratch.json(['sessions', '--search', 'zanzibar'])).total).toBe(1);
  scratch.configure(server.url, { redact: { patterns: ['Zanzibar'] } });
  expect((await scratch.json(['sessions', '--search', 'zanzibar'])).total).toBe(0);
  expect(JSON.stringify(await scratch.json(['session', 'one']))).not.toContain('Zanzibar');
});

test('nothing shows of an excluded project or a forgotten session, whether or not the log is there', async () => {
  const { scratch, server } = await world();
  const paths = ['open', 'secret', 'dropped'].map((name) =>
    troubledLog({ sessionId: name, cwd: `/srv/${name}` }, name).write(scratch.logPath(name, name)),
  );
  await scratch.json(['judge', '--yes']);
  const [finding] = (await scratch.json(['findings', '--session', 'secret'])).findings;
  await scratch.json(['forget', 'dropped']);
  scratch.configure(server.url, { exclude_projects: ['secret'] });
  for (const path of [undefined, paths[1]]) {
    if (path) rmSync(path);
    expect(idsOf(await scratch.json(['sessions']))).toEqual(['open']);
    for (const id of ['secret', 'dropped', finding.id])
      expectRefusal(await scratch.run(['session', id]), 2, /no session/);
  }
  expectRefusal(await scratch.run(['session', 'dropped', paths[2]]), 2, /no session/);
});

test("a teammate's session says whose it is, and gives its findings", async () => {
  const [ann, bob] = [await person('Ann'), await person('Bob')];
  await ann.judge({ hers: ['main'] });
  await bob.take(await ann.exported());
  const [{ id, log }] = (await bob.scratch.json(['sessions', '--search', 'ann'])).sessions;
  expect(log).toBe('imported');
  expect((await bob.ok(['session', id])).stdout).toMatch(/imported from Ann.*Force-pushed main/s);
});
