import { readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { expect, it } from 'vitest';
import { expectRefusal, world } from './world.js';

const NOTE_OPENINGS = `
const fs = require('node:fs');
const notes = fs.openSync(process.env.OPENED, 'w');
for (const owner of [fs, fs.promises]) {
  for (const name of ['open', 'openSync', 'readFile', 'readFileSync', 'createReadStream']) {
    const original = owner[name];
    if (!original) continue;
    owner[name] = (path, ...rest) => {
      fs.writeSync(notes, path + '\\n');
      return original(path, ...rest);
    };
  }
}
require('node:module').syncBuiltinESMExports();`;

/** A home with a session in each of two projects, and a `judge` that tells what it opened and whether it was quick. */
async function watchedHome() {
  const { scratch, server } = await world();
  const logs = Object.fromEntries(
    ['app', 'shop'].map((name) => [name, claudeLog({ sessionId: name, cwd: `/srv/${name}` }).prompt(`Tidy ${name}.`)]),
  );
  const grow = (name) => logs[name].prompt('Go on.').say('Done.').write(scratch.logPath(name));
  const paths = { app: grow('app'), shop: grow('shop'), other: scratch.write('.claude/projects/app/x.jsonl', '{}\n') };
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(scratch.write('note.cjs', NOTE_OPENINGS))}`,
    OPENED: scratch.write('opened.txt', ''),
  };
  const judge = async (...flags) => {
    const { code, stdout, stderr } = await scratch.run(['judge', '--yes', ...flags], { env });
    expect(code, stderr).toBe(0);
    const notes = readFileSync(env.OPENED, 'utf8').split('\n');
    const opened = Object.keys(paths).filter((name) => notes.includes(paths[name]));
    return { opened, quick: !notes.some((path) => path.endsWith('main.mjs')), stdout, stderr };
  };
  return { scratch, server, paths, grow, judge };
}

it('judge opens no unchanged log', async () => {
  const { paths, grow, judge } = await watchedHome();
  expect(await judge()).toMatchObject({ opened: ['app', 'shop', 'other'], quick: false });
  expect(await judge()).toMatchObject({ opened: [], quick: true });
  for (const flags of [['--dry-run'], ['--project', 'shop'], [paths.app]]) {
    expect(await judge(...flags), `${flags}`).toMatchObject({ opened: [], quick: false });
  }
  grow('shop');
  expect(await judge()).toMatchObject({ opened: ['shop'] });
});

it('the quick answer is that of the full command, under the usual flags', async () => {
  const { scratch, judge } = await watchedHome();
  await judge();
  scratch.write('judge.yaml', 'max_retries: 1\n');
  for (const flags of ['--json --judge-config judge.yaml --limit=3', '--project shop --since 7d --no-lookback']) {
    const full = await judge(...flags.split(' '));
    expect(full.quick).toBe(false);
    expect(await judge(...flags.split(' '))).toEqual({ ...full, quick: true });
  }
});

it('an excluded log is opened once for each change, and judged when the exclusion is lifted', async () => {
  const { scratch, server, grow, judge } = await watchedHome();
  scratch.configure(server.url, { exclude_projects: ['shop'] });
  await judge();
  expect(await judge()).toMatchObject({ opened: [], quick: true });
  expect(await judge('--dry-run')).toMatchObject({ opened: [], stdout: '' });
  grow('shop');
  expect(await judge()).toMatchObject({ opened: ['shop'], stderr: 'Nothing new to judge.\n' });
  expect(await judge()).toMatchObject({ opened: [], quick: true });

  scratch.configure(server.url);
  expect(JSON.parse((await judge('--json')).stdout)).toMatchObject({ sessions: 1 });
});

it('a forgotten project is opened once for each change, and refused by name', async () => {
  const { scratch, grow, judge } = await watchedHome();
  await judge('--project', 'shop');
  await judge();
  await scratch.json(['forget', '--project', 'shop']);
  expectRefusal(await scratch.run(['judge', '--project', 'shop']), 2, /has been forgotten/);
  grow('shop');
  expect(await judge()).toMatchObject({ opened: ['shop'], stderr: 'Nothing new to judge.\n' });
  expect(await judge()).toMatchObject({ opened: [], quick: true });
});

it('judge with nothing new still names a mistake in its flags, variables or configs', async () => {
  const { scratch, paths, judge } = await watchedHome();
  scratch.write('judge.yaml', 'max_retries: 1\n');
  await judge('--judge-config', 'judge.yaml');
  scratch.write('judge.yaml', 'max_retires: 1\n');
  expect(await judge()).toMatchObject({ stdout: '', stderr: 'Nothing new to judge.\n' });
  for (const [flags, message] of [
    [[paths.other], /is not a Claude Code/],
    [['--judge-config', 'judge.yaml'], /max_retires/],
    [['--judge-config', 'absent.yaml'], /absent/],
    [['--limit', '0'], /whole number/],
    [['--budget', '1'], /needs a price/],
    [['--project', 'nope'], /No log belongs/],
    [['--lang', 'de'], /is for a bundle/],
  ]) {
    expectRefusal(await scratch.run(['judge', ...flags]), 2, message);
  }
  expectRefusal(await scratch.run(['judge'], { env: { TOUCHSTONE_CONCURRENCY: 'x' } }), 2, /TOUCHSTONE_CONCURRENCY/);
  scratch.write('touchstone/config.yaml', 'modle: x\n');
  expectRefusal(await scratch.run(['judge']), 2, /modle/);
});

it.each(['mono', './mono/docs'])(
  '--project %s finds a log that a new repository has brought into it',
  async (project) => {
    const { scratch } = await world();
    const folderOf = (name) => dirname(scratch.write(`${name}/README.md`, ''));
    const folders = { named: folderOf(project === 'mono' ? 'mono' : 'mono/docs'), beside: folderOf('mono/api') };
    for (const [sessionId, cwd] of Object.entries(folders))
      claudeLog({ sessionId, cwd }).prompt(`Tidy ${sessionId}.`).say('Done.').write(scratch.logPath(sessionId));
    const judge = () => scratch.json(['judge', '--yes', '--project', project]);
    expect(await judge()).toMatchObject({ sessions: 1 });
    expect(await judge()).toMatchObject({ sessions: 0 });
    scratch.write('mono/.git/HEAD', 'ref: refs/heads/main\n');
    expect(await judge()).toMatchObject({ sessions: 1 });
  },
);

it('judge with nothing new still names a key that has gone', async () => {
  const { scratch, server, judge } = await watchedHome();
  const useKey = (key) => scratch.configure(server.url, { endpoint: { base_url: server.url, ...key } });
  const keyFile = scratch.write('key.txt', 'anything');
  useKey({ api_key_file: keyFile });
  await judge();
  expect(await judge()).toMatchObject({ quick: true });
  rmSync(keyFile);
  expectRefusal(await scratch.run(['judge']), 2, /key file .* cannot be read/);

  // biome-ignore lint/suspicious/noTemplateCurlyInString: the config's own syntax for a variable
  useKey({ api_key: '${PASS}' });
  expect(await scratch.run(['judge'], { env: { PASS: 'anything' } })).toMatchObject({ code: 0 });
  expectRefusal(await scratch.run(['judge']), 2, /needs the environment variable PASS/);
});
