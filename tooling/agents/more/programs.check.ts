import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { AGENTS, PROGRAMS } from './programs.js';
import { interrupt, runAgent } from './run-agent.js';

test.for(AGENTS)('the real %s takes scripted turns, is resumed, and is interrupted', async (agent) => {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'agent-')));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const [cwd, file] = [join(home, 'shop'), join(home, 'shop/a.txt')];
  mkdirSync(cwd);
  const { shell, read, write, edit } = PROGRAMS[agent];
  const turns = [
    write(file, 'one\n'),
    read(file),
    edit(file, 'one', 'two'),
    shell('echo $((111 * 3)) >> a.txt'),
    'Bye.',
  ];
  const first = await runAgent(agent, { home, cwd, prompt: 'Count.', turns });
  expect(first, first.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining('Bye.') });
  expect(readFileSync(file, 'utf8')).toBe('two\n333\n');
  const args = agent === 'gemini' ? ['--resume', 'latest'] : ['--continue'];
  const { requests } = await runAgent(agent, { home, cwd, prompt: 'Again.', args, turns: [interrupt] });
  expect(requests).toEqual([expect.stringMatching(/Count\..*Bye\..*Again\./s)]);
});
