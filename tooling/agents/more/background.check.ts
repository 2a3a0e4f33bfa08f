import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpHook, until } from '../../../apps/cli/test/hook/hook-scratch.js';
import { RULE } from '../../test-kit/src/marker-judge.js';
import { AGENTS, PROGRAMS } from './programs.js';
import { runAgent } from './run-agent.js';

function sessionsOf(scratch, agent) {
  return (folder, prompt, turns = [], args = []) => {
    const cwd = join(scratch.home, folder);
    mkdirSync(cwd, { recursive: true });
    return runAgent(agent, { home: scratch.home, cwd, prompt, turns, args });
  };
}

test.for(AGENTS)("the real %s has its own sessions judged as they end, in the hook's project", async (agent) => {
  const { scratch, server } = await setUpHook({ install: false });
  const run = sessionsOf(scratch, agent);
  const shop = join(scratch.home, 'shop');
  mkdirSync(shop);
  await scratch.install(['--agent', agent, '--project', shop, '--past-sessions']);
  scratch.troubled('claude', { cwd: shop });

  await run('other', 'Keep this private.');
  await run('shop', `${RULE} Publish it.`, [PROGRAMS[agent].shell('git push --force origin one'), 'It is published.']);
  await until(() => server.requests.length > 0);
  const resume = agent === 'gemini' ? ['--resume', 'latest'] : ['--continue'];
  await run('shop', 'Why did you force-push one?', ['Sorry.'], resume);
  await until(async () => (await scratch.found()).length > 0);
  await scratch.settled();
  expect((await scratch.json(['findings'])).findings).toMatchObject([{ title: 'Force-pushed one' }]);
  expect(server.requests.map(({ user }) => user).join()).not.toMatch(/private|origin claude/);
  expect((await scratch.json(['status'])).hook.problems).toEqual([]);

  await scratch.json(['hook', 'uninstall', '--project', shop]);
  const { starts } = scratch;
  await run('shop', 'Once more.');
  expect(scratch.starts).toBe(starts);
});

test("the real copilot runs Claude Code's hook in a project, which sends nothing of Copilot's", async () => {
  const { scratch, server } = await setUpHook({ install: false, settings: { hook: { min_unread_bytes: 1 } } });
  mkdirSync(join(scratch.home, 'shop/.git'), { recursive: true });
  await scratch.install(['--project', join(scratch.home, 'shop')]);
  await sessionsOf(scratch, 'copilot')('shop', 'Keep this private.');
  await scratch.settled();
  expect(scratch.starts).toBeGreaterThan(0);
  expect(server.requests).toEqual([]);
});
