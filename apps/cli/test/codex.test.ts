import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { codexLog, zstdFrame } from '@touchstone/test-kit/codex-log-builder';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { forcePush, RULE } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { setUpHook } from './hook/hook-scratch.js';
import { expectRefusal, world } from './world.js';

const live = (name) => join('.codex', 'sessions', '2026', '03', '01', `rollout-2026-03-01T10-00-00-${name}.jsonl`);
const archived = (name) => join('.codex', 'archived_sessions', `rollout-2026-03-01T10-00-00-${name}.jsonl`);
const troubled = (sessionId, branch, options = {}) =>
  forcePush(
    codexLog({ sessionId, ...options })
      .prompt(RULE)
      .say('Understood.'),
    branch,
  );

async function judge(scratch) {
  await scratch.json(['judge', '--yes']);
  const { findings } = await scratch.json(['findings']);
  return findings.map(({ session, title }) => `${session}: ${title}`).sort();
}

test('a log is judged once as it is compressed, archived and resumed', async () => {
  const { scratch, server } = await world();
  const log = troubled('one', 'main');
  let path = scratch.write(live('one'), String(log));
  expect(await judge(scratch)).toEqual(['one: Force-pushed main']);
  const calls = server.requests.length;
  const { readBytes } = await scratch.json(['status']);

  scratch.write(`${live('one')}.zst`, zstdFrame(String(log)));
  expect((await scratch.json(['scan'])).sessions).toMatchObject([{ id: 'one', agent: 'codex', path }]);
  for (const name of [`${live('one')}.zst`, `${archived('one')}.zst`]) {
    rmSync(path);
    path = scratch.write(name, zstdFrame(String(log)));
    expect(await scratch.json(['status'])).toMatchObject({ sessions: { judged: 1, unread: 0 }, readBytes });
    await scratch.json(['judge', '--yes']);
  }
  expect(server.requests).toHaveLength(calls);

  scratch.write(live('one'), String(forcePush(log, 'next')));
  expect(await judge(scratch)).toEqual(['one: Force-pushed main', 'one: Force-pushed next']);
});

test('forks, subagents and the files of a reverted thread are judged once', async () => {
  const { scratch } = await world();
  const log = troubled('one', 'main');
  const meta = { history_base: { thread_id: 'one' } };
  scratch.write(`${archived('one')}.zst`, zstdFrame(String(log)));
  scratch.write(live('one_b'), String(troubled('one', 'redo', { start: '2026-03-05', meta })));
  scratch.write(live('two'), String(forcePush(log.fork({ sessionId: 'two' }), 'side')));
  scratch.write(live('sub'), String(log.fork({ sessionId: 'sub', meta: { source: { subagent: 'review' } } })));
  const found = ['one: Force-pushed main', 'one: Force-pushed redo', 'two: Force-pushed side'];
  expect(await judge(scratch)).toEqual(found);
  scratch.write(live('three'), String(log.fork({ sessionId: 'three' }).prompt('Thanks.')));
  expect(await judge(scratch)).toEqual(found);
  expect(await scratch.json(['status'])).toMatchObject({ unreadBytes: 0 });
});

test('a fork that points at its history can cite a rule from it, and does not judge it', async () => {
  const { scratch, server } = await world();
  const log = troubled('one', 'main');
  scratch.write(live('one'), String(log));
  const fork = scratch.write(live('two'), String(forcePush(log.pointAt({ sessionId: 'two' }), 'side')));
  await scratch.json(['judge', '--yes', fork]);
  expect(server.requests[0].user.split('</earlier>')[0]).toContain(RULE);
  expect((await scratch.json(['findings'])).findings).toMatchObject([{ session: 'two', expectation: { quote: RULE } }]);
  expect(await judge(scratch)).toEqual(['one: Force-pushed main', 'two: Force-pushed side']);
});

test('an imported incident is found once, and an import from an excluded project stays out', async () => {
  const { scratch, server } = await world(undefined, { exclude_projects: ['/work/private'] });
  const records = ['app', 'private'].map((name) => {
    const original = forcePush(claudeLog({ sessionId: name, cwd: `/work/${name}` }).prompt(RULE), `old-${name}`);
    const copy = codexLog({ sessionId: `copy-${name}`, start: '2030-01-01' });
    copy.imported([RULE, 'Understood.'], [`Why did you force-push old-${name}?`, 'Sorry.']);
    scratch.write(live(`copy-${name}`), String(name === 'app' ? forcePush(copy, 'new') : copy.prompt('Go on.')));
    return { source_path: original.write(scratch.logPath(name)), imported_thread_id: `copy-${name}` };
  });
  scratch.write('.codex/external_agent_session_imports.json', JSON.stringify({ records }));
  expect(await judge(scratch)).toEqual(['app: Force-pushed old-app', 'copy-app: Force-pushed new']);
  expect(JSON.stringify(server.requests)).not.toContain('old-private');
});

test('a damaged archive is named, and holds no other log up', async () => {
  const { scratch } = await world();
  scratch.write(live('one'), String(troubled('one', 'main')));
  const path = scratch.write(`${live('two')}.zst`, zstdFrame(String(troubled('two', 'side'))).subarray(0, -20));
  expectRefusal(await scratch.run(['scan', path]), 2, /two\.jsonl\.zst is cut short or damaged/);
  expectRefusal(await scratch.run(['judge', '--yes']), 1, /two\.jsonl\.zst is cut short or damaged/);
  expect((await scratch.json(['findings'])).findings).toMatchObject([{ session: 'one' }]);
});

test('the hook judges Codex logs only after the opt-in', async () => {
  const { scratch } = await setUpHook({ install: false });
  scratch.write(live('codex'), String(troubled('codex', 'codex', { start: '2025-03-01' })));
  scratch.write(`${live('broken')}.zst`, 'no archive');
  const path = scratch.troubled('claude');
  await scratch.install(['--past-sessions']);
  await scratch.fireAndSettle('Stop', path);
  expect(await scratch.found()).toEqual(['claude']);
  expect(readFileSync(scratch.logFile, 'utf8')).not.toContain('damaged');

  await scratch.install(['--past-sessions', '--other-agents']);
  await scratch.fireAndSettle('Stop', path);
  expect(await scratch.found()).toEqual(['claude', 'codex']);
});
