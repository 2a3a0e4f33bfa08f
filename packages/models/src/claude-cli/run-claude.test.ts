import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { ask, failureOf, plainKey, scratch, verdict } from '../__fixtures__/harness.js';
import { checkModel, createModel } from '../index.js';

/** A `claude` on the PATH that runs `script`, in which `note(value)` saves a value for the test. */
function fakeClaude(script, { env, ...config } = {}) {
  const home = scratch();
  const notes = join(home, 'notes.json');
  const prelude = `const fs = require('fs'); const note = (value) => fs.writeFileSync(${JSON.stringify(notes)}, JSON.stringify(value));`;
  writeFileSync(join(home, 'claude'), `#!${process.execPath}\n${prelude}\n${script}`, { mode: 0o755 });
  const model = createModel({ max_retries: 0, ...config }, { env: { HOME: home, PATH: home, ...env } });
  return { model, noted: () => vi.waitFor(() => JSON.parse(readFileSync(notes, 'utf8')), 60_000) };
}

const result = JSON.stringify({ type: 'result', result: JSON.stringify(verdict) });
const print = (text) => `console.log(${JSON.stringify(text)});`;

/** The child's own child listens on a port, so a refused connection shows that it has gone. */
const LEAVES_A_CHILD = `
const listen = "const server = require('net').createServer().listen(0, '127.0.0.1', () => process.send(server.address().port))";
const child = require('child_process').spawn(process.execPath, ['-e', listen], { stdio: [0, 1, 2, 'ipc'] });
child.on('message', (port) => note({ port, cwd: process.cwd() }));`;

const isListening = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(Boolean(socket.destroy()))).on('error', () =>
      resolve(false),
    );
  });

test('a missing claude is one sentence with the remedy', async () => {
  const env = { HOME: scratch(), PATH: scratch() };
  const error = await failureOf(ask(createModel({}, { env })));
  expect(error).toMatchObject({
    kind: 'setup',
    message: expect.stringMatching(/^The claude command was not found; install[^.]*\.$/),
  });
  expect(await checkModel({}, { env })).toEqual({ ok: false, message: error.message });
});

describe.skipIf(process.platform === 'win32')('the child', () => {
  test('gets the packet on standard input only, in a private folder, with the hook off', async () => {
    const seen =
      "{ args: process.argv, env: process.env, input: fs.readFileSync(0, 'utf8'), mode: fs.statSync('.').mode }";
    const { model, noted } = fakeClaude(`note(${seen}); ${print(result)}`, { env: { CLAUDECODE: '1' } });
    await ask(model, { text: 'THE PACKET' });
    const { args, env, input, mode } = await noted();
    expect([input, mode & 0o777, env.TOUCHSTONE_DISABLE, env.CLAUDECODE]).toEqual([
      'THE PACKET',
      0o700,
      '1',
      undefined,
    ]);
    expect(JSON.stringify([args, env])).not.toContain('THE PACKET');
  });

  test.each([`[{"type":"system"},${result}]`, `A wrapper's banner\n${result}`])('may print %s', async (output) => {
    expect(await ask(fakeClaude(print(output)).model)).toEqual(verdict);
  });

  test('is killed with its group on abort', async () => {
    const [{ model, noted }, controller] = [fakeClaude(LEAVES_A_CHILD), new AbortController()];
    const failure = failureOf(ask(model, { signal: controller.signal }));
    const { port, cwd } = await noted();
    expect(await isListening(port)).toBe(true);
    controller.abort();
    expect(await failure).toMatchObject({ kind: 'aborted' });
    await expect.poll(() => isListening(port), { timeout: 60_000 }).toBe(false);
    expect(existsSync(cwd)).toBe(false);
  });

  test('is not waited for because of what it left running', async () => {
    const { model } = fakeClaude(`${LEAVES_A_CHILD} child.on('message', () => { ${print(result)} process.exit(); });`);
    expect(await ask(model)).toEqual(verdict);
  });

  test.each([
    ['timeout', "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000);", { timeout_s: 0.3 }],
    ['cut-off', "const more = () => process.stdout.write('x'.repeat(1e6), more); more();", {}],
    ['setup', `console.error("error: unknown option '--tools'"); process.exit(1);`, {}],
  ])('fails as %s', async (kind, script, config) => {
    expect(await failureOf(ask(fakeClaude(script, config).model, { text: 'unread '.repeat(20_000) }))).toMatchObject({
      kind,
    });
  });

  test('cannot put its key in an error', async () => {
    const script = "console.error('Crashed with', process.env.ANTHROPIC_API_KEY); process.exit(3);";
    const { message } = await failureOf(ask(fakeClaude(script, { env: { ANTHROPIC_API_KEY: plainKey() } }).model));
    expect(message).toMatch(/code 3.*Crashed with \[KEY\]$/);
  });
});
