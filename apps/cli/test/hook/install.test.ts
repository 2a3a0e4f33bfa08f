import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { expect, test } from 'vitest';
import { setUpHook, standIn } from './hook-scratch.js';

const SETTINGS = '{\n\t"model": "opus",\n\t"permissions": { "allow": ["Read"] }\n}\n';

test('states its terms, needs consent, can be repeated, and is undone to the byte', async () => {
  const { scratch, server } = await setUpHook({ install: false, settings: { daily_tokens: 123_000 } });
  const file = scratch.write('.claude/settings.json', SETTINGS);

  const unasked = await scratch.run(['hook', 'install']);
  expect(unasked.code).toBe(2);
  for (const term of ['your prompts', server.url, '123,000 tokens', '--yes']) expect(unasked.stderr).toContain(term);
  expect(readFileSync(file, 'utf8')).toBe(SETTINGS);

  await scratch.install();
  const installed = readFileSync(file, 'utf8');
  expect(Object.keys(JSON.parse(installed).hooks)).toEqual(['Stop', 'SessionEnd']);
  expect(await scratch.json(['hook', 'install', '--yes'])).toMatchObject({ changed: false });
  expect(readFileSync(file, 'utf8')).toBe(installed);

  expect(await scratch.json(['hook', 'uninstall'])).toMatchObject({ changed: true });
  expect(await scratch.json(['hook', 'uninstall'])).toMatchObject({ changed: false });
  expect(readFileSync(file, 'utf8')).toBe(SETTINGS);
  await scratch.fire('SessionEnd', scratch.troubled('after'));
  expect(scratch.starts).toBe(0);
});

test('refuses settings that it cannot parse, and records no consent', async () => {
  const { scratch } = await setUpHook({ install: false });
  const file = scratch.write('.claude/settings.json', '{\n  "model": "opus",\n}');
  for (const action of ['install', 'uninstall']) {
    const { code, stderr } = await scratch.run(['hook', action, '--yes']);
    expect([code, stderr]).toEqual([2, expect.stringContaining('is not valid JSON (line 3)')]);
  }
  expect(readFileSync(file, 'utf8')).toBe('{\n  "model": "opus",\n}');
  expect(existsSync(join(scratch.dataFolder, 'hook'))).toBe(false);
});

test('the installed command needs no variable, survives awkward paths, and holds no key', async () => {
  const { scratch, server: unused } = await setUpHook({ install: false });
  const server = await standIn();
  const { secret } = fakeSecret('openai-key');
  const awkward = join(scratch.home, `it's "$HOME" \`here\``);
  symlinkSync(scratch.dataFolder, awkward);
  const config = { model: 'other', endpoint: { base_url: server.url, api_key: secret } };
  scratch.write('my judge.yaml', JSON.stringify(config));
  const env = { TOUCHSTONE_HOME: awkward, TOUCHSTONE_API_KEY: secret };
  const { stderr } = await scratch.install(['--judge-config', 'my judge.yaml'], { env });
  expect(stderr).toContain('is not recorded');

  await scratch.fireInstalled(scratch.troubled('one'));
  expect(await scratch.found()).toEqual(['one']);
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${secret}`);
  expect(unused.requests).toEqual([]);

  expect(readFileSync(scratch.settingsFile, 'utf8')).not.toContain(secret);
  const made = readdirSync(scratch.dataFolder, { recursive: true }).filter((name) => name !== 'config.yaml');
  expect(made).toContain(join('logs', 'hook.log'));
  for (const path of made.map((name) => join(scratch.dataFolder, name))) {
    expect(statSync(path).mode & 0o077, path).toBe(0);
    if (statSync(path).isFile()) expect(readFileSync(path, 'latin1')).not.toContain(secret);
  }
});

test("a project's installation judges that project only, and outranks the user's", async () => {
  const { scratch, server } = await setUpHook({ install: false });
  const local = await standIn();
  const project = join(scratch.home, 'secret');
  mkdirSync(project);
  const config = scratch.write('local.yaml', JSON.stringify({ model: 'local', endpoint: { base_url: local.url } }));
  await scratch.install(['--project', '--judge-config', config], { cwd: project });
  expect(existsSync(join(project, '.claude', 'settings.local.json'))).toBe(true);
  expect(existsSync(scratch.settingsFile)).toBe(false);

  scratch.troubled('outside', { cwd: `${project}-not`, start: Date.now() });
  await scratch.fire('SessionEnd', scratch.logPath('outside'));
  await scratch.fireAndSettle('SessionEnd', scratch.troubled('inside', { cwd: join(project, 'src') }));
  expect(await scratch.found()).toEqual(['inside']);

  await scratch.install();
  await scratch.fire('SessionEnd', scratch.logPath('outside'));
  await scratch.fireAndSettle('SessionEnd', scratch.troubled('within', { cwd: project }));
  expect(await scratch.found()).toEqual(['inside', 'outside', 'within']);
  expect(JSON.stringify(server.requests)).not.toContain('origin within');
  expect(JSON.stringify(local.requests)).not.toContain('origin outside');

  rmSync(project, { recursive: true });
  await scratch.fireAndSettle('SessionEnd', scratch.troubled('orphan', { cwd: project }));
  expect(await scratch.found()).not.toContain('orphan');
  expect((await scratch.json(['status'])).hook).toMatchObject({ installations: [{ project: null }], problems: [] });
});

test('a changed destination stops the hook, visibly, until consent is given again', async () => {
  const { scratch, server } = await setUpHook();
  const other = await standIn();
  scratch.configure(other.url);
  const path = scratch.troubled('one');
  await scratch.fireAndSettle('SessionEnd', path);
  expect([...server.requests, ...other.requests]).toEqual([]);

  const why = `changed from ${server.url}/v1 to ${other.url}/v1`;
  expect((await scratch.run(['status'])).stdout).toContain(why);
  expect((await scratch.run(['status', '--line'])).stdout).toBe('touchstone: 0 new findings, hook stopped\n');
  expect(await scratch.run(['doctor'])).toMatchObject({ code: 1, stdout: expect.stringContaining(why) });

  await scratch.install();
  await scratch.fireAndSettle('Stop', path);
  expect((await scratch.run(['status', '--line'])).stdout).toBe('touchstone: 1 new finding\n');
});

test("a destination that only the session's variables change is refused and reported too", async () => {
  const { scratch } = await setUpHook();
  const other = await standIn();
  const env = { TOUCHSTONE_BASE_URL: other.url, TOUCHSTONE_MODEL: 'other' };
  await scratch.fireAndSettle('SessionEnd', scratch.troubled('one'), { env });
  expect(other.requests).toEqual([]);
  expect((await scratch.json(['status'])).hook.problems).toEqual([expect.stringContaining(other.url)]);
});
