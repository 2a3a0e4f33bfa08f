import { expect, it } from 'vitest';
import { assistant, fakeToken, jsonl, SESSION, user, writeLog } from './__fixtures__/logs.js';
import { peekLog } from './index.js';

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
