import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { cliPath } from '@touchstone/test-kit/scratch';
import { hasTerminal, startInTerminal } from '@touchstone/test-kit/terminal';
import { expect, onTestFinished, test } from 'vitest';
import { setUpHook } from './hook/hook-scratch.js';

const PASSAGE = 'const retry_limit = 7;';

async function setUp() {
  const { scratch, server } = await setUpHook({ install: false });
  const session = (sessionId) =>
    claudeLog({ sessionId })
      .prompt(`What is the limit in ${sessionId}?`)
      .read('/home/dev/code/app/a.ts', PASSAGE)
      .say('The retry_limit is 5.')
      .write(join(scratch.home, '.claude', 'projects', 'app', `${sessionId}.jsonl`));
  const config = join(scratch.dataFolder, 'config.yaml');
  return {
    scratch,
    server,
    session,
    config,
    sent: () =>
      server.requests
        .splice(0)
        .map(({ user }) => user)
        .join(),
  };
}

test.skipIf(!hasTerminal).each([
  ['y', true],
  ['n', false],
])('passages are offered once at the prompt, and the answer %s is saved', async (answer, agreed) => {
  const { scratch, session, config, sent } = await setUp();
  appendFileSync(config, '\n# my comment\n');
  async function judge() {
    const env = { ...scratch.env, NODE: process.execPath, CLI: cliPath };
    const child = startInTerminal('"$NODE" "$CLI" judge', { env });
    onTestFinished(() => child.kill());
    let [screen, asked] = ['', 0];
    child.stdout.on('data', (chunk) => {
      screen += chunk;
      const question = screen.match(/(?:files too|Go ahead)\? \[y\/N\]/g)?.[asked];
      if (question && ++asked) child.stdin.write(`${question.startsWith('Go') ? 'y' : answer}\n`);
    });
    expect(await once(child, 'close'), screen).toEqual([0, null]);
    return screen;
  }
  session('one');
  expect(await judge()).toContain('Send passages of files too?');
  expect(sent().includes(PASSAGE)).toBe(agreed);
  expect(readFileSync(config, 'utf8')).toMatch(new RegExp(`^(?=.*# my comment)(?=.*file_contents"?: ${agreed})`, 's'));
  session('two');
  expect(await judge()).not.toContain('files too?');
  expect(sent().includes(PASSAGE)).toBe(agreed);
});

test('--yes is no consent to passages, and an installed hook keeps to what it was installed for', async () => {
  const { scratch, server, session, sent } = await setUp();
  session('one');
  await scratch.json(['judge', '--yes']);
  expect((await scratch.run(['ask', 'Is it right?', '--dry-run'])).stdout).toMatch(
    /^(?!.*retry_limit = 7).*limit in one/s,
  );
  expect(sent()).toMatch(/^(?!.*retry_limit = 7).*limit in one/s);

  await scratch.install(['--past-sessions']);
  scratch.configure(server.url, { file_contents: true });
  await scratch.fireAndSettle('SessionEnd', session('two'));
  expect(sent()).toMatch(/^(?!.*retry_limit = 7).*limit in two/s);
  expect((await scratch.run(['status'])).stdout.replace(/\s+/g, ' ')).toContain('would add passages of files');
  expect((await scratch.run(['ask', 'Is it wrong?', '--dry-run'])).stdout).toContain(PASSAGE);

  expect((await scratch.install(['--past-sessions'])).stderr).toContain('passages of files');
  await scratch.fireAndSettle('SessionEnd', session('three'));
  expect(sent()).toContain(PASSAGE);
});
