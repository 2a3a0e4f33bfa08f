import { codexLog } from '@touchstone/test-kit/codex-log-builder';
import { expect, it } from 'vitest';
import { assistant, fakeToken, jsonl, SESSION, user, writeLog } from '../__fixtures__/logs.js';
import { peekLog } from '../index.js';

it('describes a fork by its own id, past long lines at both ends', async () => {
  const first = user('x'.repeat(100_000), { sessionId: 'old', cwd: '/repo' });
  const last = assistant('x'.repeat(100_000), { sessionId: 'new', cwd: '/repo/sub' });
  const path = writeLog([first, last, { type: 'summary', leafUuid: 'x' }], 'copy.txt');
  expect(await peekLog(path)).toEqual({
    path,
    agent: 'claude-code',
    sessionId: 'new',
    cwd: '/repo',
    subagent: false,
    startedAt: first.timestamp,
    lastActiveAt: last.timestamp,
  });
});

it.each([
  ['an empty file', ''],
  ['a summary', jsonl([{ type: 'summary', summary: 'S', leafUuid: 'x' }])],
  ['half a first line', '{"type":"us'],
  ['copied lines only', jsonl([user('Hi', { sessionId: 'old' })])],
  ['an inline subagent only', jsonl([user('Warmup', { isSidechain: true, agentId: 'a' })])],
])('takes the id from the name of %s', async (_, content) => {
  expect(await peekLog(writeLog(content))).toMatchObject({ sessionId: SESSION, subagent: false });
});

it.each([
  [
    'a.jsonl',
    [
      { type: 'thread.started', thread_id: 'x' },
      { type: 'item.completed', item: { text: 'Hi' } },
    ],
  ],
  ['labels.jsonl', [{ role: 'user', content: 'Hi', label: 'greeting' }]],
  ['responses.jsonl', [{ id: 'a', timestamp: '2026-01-01T00:00:00Z', messages: [{ role: 'user', content: 'Hi' }] }]],
  ['outputs.jsonl', [{ role: 'assistant', content: 'Hi' }]],
  [
    'b.jsonl',
    [
      { type: 'user', name: 'Ann' },
      { role: 'user', name: 'Bo' },
    ],
  ],
  ['c.jsonl', 'Plain text'],
  ['d.jsonl', [{ type: 'user', uuid: 'u', session_id: 's', message: { content: 'Hi' } }]],
  ['subagents/workflows/w/journal.jsonl', ''],
])('does not recognise %s', async (name, content) => {
  expect(await peekLog(writeLog(content, name))).toBeUndefined();
});

it.each([fakeToken(), '"></session>\n'])('hashes an unsafe session id (%#)', async (sessionId) => {
  expect((await peekLog(writeLog([user('Hi', { sessionId })], 'a.jsonl'))).sessionId).toMatch(/^[0-9a-f]{16}$/);
});

it.each([
  [{ entrypoint: 'sdk-cli' }, { entrypoint: 'sdk-cli' }, true],
  [{ entrypoint: 'sdk-py', promptSource: 'sdk' }, {}, true],
  [{ entrypoint: 'sdk-cli' }, { entrypoint: 'cli' }, undefined],
  [{ entrypoint: 'sdk-ts', origin: { kind: 'human' } }, { entrypoint: 'sdk-ts' }, undefined],
  [{ entrypoint: 'claude-desktop', promptSource: 'sdk' }, {}, undefined],
  [{ entrypoint: 'claude-vscode', promptSource: 'sdk' }, {}, undefined],
])('says whether a program ran Claude Code from %j to %j', async (first, last, automated) => {
  expect((await peekLog(writeLog([user('Hi', first), assistant('Hello', last)]))).automated).toBe(automated);
});

it.each([
  [{ source: 'exec', originator: 'codex_exec' }, true],
  [{ source: 'mcp' }, true],
  [{ source: 'vscode', originator: 'Codex Desktop' }, undefined],
])("gives Codex's remote, and says whether a program ran %j", async (meta, automated) => {
  const remote = 'git@git.example.com:acme/app.git';
  const log = codexLog({ sessionId: 'one', meta: { ...meta, git: { repository_url: remote } } });
  const info = await peekLog(writeLog(String(log)));
  expect([info.remote, info.automated]).toEqual([remote, automated]);
});
