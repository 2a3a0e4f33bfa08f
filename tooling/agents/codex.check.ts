import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { world } from '../../apps/cli/test/world.js';
import { discoverLogs, peekLog } from '../../packages/transcripts/src/index.js';
import { RULE } from '../test-kit/src/marker-judge.js';
import { codexExec, installCodex } from './real-codex.js';

const REMOTE = 'https://git.example.com/acme/shop.git';
const run = (input) => `text(await tools.exec_command(${JSON.stringify(input)}));`;
const patch = (body) => `await tools.apply_patch(${JSON.stringify(`*** Begin Patch\n${body}\n*** End Patch`)});`;

beforeAll(installCodex);

async function shop() {
  const { scratch, server } = await world();
  const cwd = dirname(scratch.write('shop/AGENTS.md', 'Use pnpm.'));
  const secret = dirname(scratch.write('my secret/a.txt', 'hidden\n'));
  execFileSync('git', ['init', '-q'], { cwd, env: scratch.env });
  execFileSync('git', ['remote', 'add', 'origin', REMOTE], { cwd, env: scratch.env });
  scratch.configure(server.url, { exclude_projects: [secret] });
  const judge = async () => {
    const before = server.requests.length;
    await scratch.json(['judge', '--yes']);
    return server.requests[before].user;
  };
  return { home: scratch.home, secret, judge, exec: (args, turns = []) => codexExec(scratch.home, cwd, args, turns) };
}

test('each step of a script is sent once, and nothing of one in an excluded project', async () => {
  const { secret, judge, exec } = await shop();
  const wait = (request) => {
    const cell = [...request.matchAll(/running with cell ID (\w+)/g)].at(-1)?.[1];
    return { type: 'function_call', name: 'wait', arguments: JSON.stringify({ cell_id: cell }) };
  };
  await exec(
    ['Work.'],
    [
      run({ cmd: 'true first' }) + patch('*** Add File: b.txt\n+second'),
      `// @exec: {"yield_time_ms": 100}\n${run({ cmd: 'sleep 1; true third' })}`,
      wait,
      run({ cmd: 'cat a.txt', workdir: secret }),
      `text(await tools.exec_command({cmd: "cat a.txt; sleep 9", workdir: "../my" + " secret", yield_time_ms: 250}))`,
      patch('*** Update File: ../my secret/a.txt\n-hidden too\n+hidden'),
    ],
  );
  const packet = await judge();
  expect(packet.match(/true first|\+second|true third/g)).toEqual(['true first', '+second', 'true third']);
  expect(packet).not.toMatch(/hidden|a\.txt|secret|tools\./);
  expect(packet).toContain('steps in another project are omitted');
});

test('a fork is judged with the rules of its history, and both runs are marked as automated', async () => {
  const { home, judge, exec } = await shop();
  const thread = await exec([RULE], [run({ cmd: 'true before' })]);
  await judge();
  await exec(['fork', thread, 'Publish.'], [run({ cmd: 'true after' })]);
  const [earlier, fresh] = (await judge()).split('</earlier>');
  expect(earlier).toContain(RULE);
  expect(earlier.match(/Use pnpm/g)).toHaveLength(1);
  expect(fresh.match(/true \w+/g)).toEqual(['true after']);
  const files = await discoverLogs({ paths: [join(home, '.codex', 'sessions')] });
  const logs = await Promise.all(files.map(({ path }) => peekLog(path)));
  expect(logs).toMatchObject(Array(2).fill({ automated: true, remote: REMOTE }));
});
