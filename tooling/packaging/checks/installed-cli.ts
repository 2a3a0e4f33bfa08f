import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { connectMcp } from '@touchstone/test-kit/mcp-client';
import { Scratch } from '@touchstone/test-kit/scratch';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { expect, it, onTestFinished } from 'vitest';

export const packageIn = (prefix: string): string => join(prefix, 'lib', 'node_modules', 'touchstone');

export const BINDING = join('node_modules', 'better-sqlite3', 'build', 'Release', 'better_sqlite3.node');

/** A preload that notes the script of each thread that answers. */
const NOTE_THREADS = `
const threads = require('node:worker_threads');
threads.Worker = class extends threads.Worker {
  constructor(script, options) {
    super(script, options);
    this.once('message', () => require('node:fs').appendFileSync('threads.txt', String(script)));
  }
};`;

/** A scratch home with one troubled session, a stand-in judge, and the installed command on its PATH. */
async function newUser(prefix) {
  const [scratch, server] = [new Scratch(), await startStandIn(markerJudge)];
  onTestFinished(() => server.close().finally(() => scratch.remove()));
  scratch.configure(server.url);
  const project = join(scratch.home, 'my app');
  mkdirSync(join(project, '.git'), { recursive: true });
  const log = troubledLog({ sessionId: 'one', cwd: project, start: '2025-03-01' }, 'main').write(
    scratch.logPath('one'),
  );

  const env = { ...scratch.env, PATH: `${join(prefix, 'bin')}:${scratch.env.PATH}`, CLAUDE_PROJECT_DIR: project };
  const start = (command) => spawn('sh', ['-c', `exec ${command}`], { cwd: scratch.home, env });
  const run = async (command, input = '', exitCode = 0) => {
    const child = start(command);
    child.stdin.on('error', () => {}).end(input);
    const [[code], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
    expect(stderr, 'a warning from Node').not.toMatch(/\(node:\d+\)/);
    expect(code, `${command}: ${stderr}`).toBe(exitCode);
    return exitCode === 0 ? stdout : stderr;
  };
  const json = async (command) => JSON.parse(await run(`touchstone ${command} --json`));
  const hooksIn = (folder) => JSON.parse(readFileSync(join(folder, '.claude', 'settings.json'), 'utf8')).hooks;
  return { scratch, project, log, start, run, json, hooksIn };
}

/** What the CLI must do once it is installed under a prefix. */
export function checkInstalledCli(prefix: string): void {
  it('is a copy, with its licence and a notice for each library in the bundle', () => {
    const folder = packageIn(prefix);
    expect(realpathSync(folder)).toBe(folder);
    expect(readFileSync(join(folder, 'LICENSE'), 'utf8')).toContain('MIT');
    const dist = join(folder, 'apps', 'cli', 'dist');
    const code = readdirSync(dist)
      .filter((name) => /\.[cm]?js$/.test(name))
      .map((name) => readFileSync(join(dist, name), 'utf8'));
    const bundled = new Set(
      Array.from(code.join('\n').matchAll(/^\/\/ .*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm), ([, name]) => name),
    );
    expect(bundled).toContain('commander');
    const notices = readFileSync(join(folder, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
    expect([...bundled, 'preact', 'ajv'].filter((name) => !notices.includes(`=\n${name} `))).toEqual([]);
  });

  it('runs the demo', async () => {
    const { run } = await newUser(prefix);
    expect(await run('touchstone demo')).toMatch(/constraint-violation[\s\S]*judge --bundle/);
  });

  it('writes the templates', async () => {
    const { run, scratch } = await newUser(prefix);
    await run('touchstone init');
    expect(readdirSync(scratch.home)).toEqual(expect.arrayContaining(['pack.yaml', 'eval.yaml', 'judge.yaml']));
  });

  // With one core, `scan` starts no thread.
  it.runIf(availableParallelism() > 1)('scans large logs in threads', async () => {
    const { run, scratch } = await newUser(prefix);
    for (const sessionId of ['two', 'three']) {
      scratch.write(`large/${sessionId}.jsonl`, `${' '.repeat(17e6)}\n${troubledLog({ sessionId }, sessionId)}`);
    }
    scratch.write('note.cjs', NOTE_THREADS);
    const { sessions } = JSON.parse(await run('env NODE_OPTIONS=--require=./note.cjs touchstone scan large --json'));
    expect(sessions.map(({ id }) => id).sort()).toEqual(['three', 'two']);
    expect(readFileSync(join(scratch.home, 'threads.txt'), 'utf8')).toContain('scan-thread.cjs');
  });

  it('judges, and serves the finding in the monitor', async () => {
    const { json, start } = await newUser(prefix);
    await json('judge --yes');
    const monitor = start('touchstone monitor --no-open');
    onTestFinished(() => void monitor.kill());
    const remarks = text(monitor.stderr);
    const [line] = await once(createInterface(monitor.stdout), 'line');
    const get = (path) => fetch(Object.assign(new URL(line), { pathname: path })).then((response) => response.text());
    expect(await get('/')).toContain('page.js');
    expect((await get('/page.js')).length).toBeGreaterThan(10_000);
    expect(await get('/rows')).toContain('Force-pushed main');
    monitor.kill('SIGINT');
    expect(await remarks).not.toMatch(/\(node:\d+\)/);
  });

  it('serves the finding to an agent', async () => {
    const { json, scratch, project } = await newUser(prefix);
    await json('judge --yes');
    const where = { cwd: project, env: scratch.env };
    const { client, call } = await connectMcp([join(prefix, 'bin', 'touchstone'), 'mcp'], where);
    onTestFinished(() => client.close());
    expect(await call('get_lessons', { commands: ['git push'] })).toContain('Do not force-push.');
  });

  it('judges in the background through the hook that it installs', async () => {
    const { run, json, hooksIn, scratch, log } = await newUser(prefix);
    await run('touchstone hook install --yes');
    const { command } = hooksIn(scratch.home).SessionEnd[0].hooks[0];
    await run(command, JSON.stringify({ hook_event_name: 'SessionEnd', transcript_path: log }));
    await expect
      .poll(async () => (await json('findings')).findings, { timeout: 60_000, interval: 500 })
      .toHaveLength(1);
    await expect.poll(async () => (await json('status')).hook.workerPid, { timeout: 60_000, interval: 500 }).toBeNull();
  });

  it('applies a fix whose guard runs by itself', async () => {
    const { run, json, hooksIn, project } = await newUser(prefix);
    await json('judge --yes');
    await json(`fix ${(await json('problems')).problems[0].id} --apply --yes`);
    expect(existsSync(join(project, '.claude', 'hooks', 'touchstone-guard.cjs'))).toBe(true);
    const call = {
      hook_event_name: 'PreToolUse',
      cwd: project,
      tool_name: 'Bash',
      tool_input: { command: 'git push -f' },
    };
    expect(await run(hooksIn(project).PreToolUse[0].hooks[0].command, JSON.stringify(call), 2)).toContain(
      'git push --force',
    );
  });

  it('explains a compiled SQLite that is missing or will not load', async () => {
    const { run } = await newUser(prefix);
    const binding = join(packageIn(prefix), BINDING);
    renameSync(binding, `${binding}.aside`);
    onTestFinished(() => renameSync(`${binding}.aside`, binding));
    expect(await run('touchstone judge --yes', '', 1)).toContain('SQLite was not built for Node');
    writeFileSync(binding, 'for another Node');
    expect(await run('touchstone judge --yes', '', 1)).toContain('SQLite was not built for Node');
  });
}
