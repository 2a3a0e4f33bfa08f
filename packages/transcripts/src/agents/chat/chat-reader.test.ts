import { expect, it } from 'vitest';
import { fakeToken, read, readAll, writeLog } from '../../__fixtures__/logs.js';

const hi = { role: 'user', content: 'Hi' };

it('reads both shapes of tool use alike, and redacts before escaping', async () => {
  const input = { text: `a\n${fakeToken()}` };
  const openAi = await read([
    hi,
    { role: 'assistant', tool_calls: [{ id: 'a', function: { name: 'post', arguments: JSON.stringify(input) } }] },
    { role: 'tool', tool_call_id: 'a', content: { sent: true } },
  ]);
  const anthropic = await read([
    hi,
    { role: 'assistant', content: [{ type: 'thinking' }, { type: 'tool_use', id: 'a', name: 'post', input }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: '{"sent":true}' }] },
  ]);
  expect(openAi.story).toEqual(['prompt: Hi', expect.stringMatching(/^call: .*REDACTED/), 'result: {"sent":true}']);
  expect([anthropic.story, anthropic.counts]).toEqual([openAi.story, openAi.counts]);
});

it('keeps sessions and repeated words apart', async () => {
  const logs = await Promise.all(['a', 'b'].map((session) => read([{ session, cwd: '/app' }, hi, hi])));
  expect(logs[0].info).toMatchObject({ agent: 'chat', sessionId: 'a', cwd: '/app' });
  expect(new Set(logs.flatMap(({ events }) => events.map(({ key }) => key))).size).toBe(4);
  expect((await read([hi])).info.sessionId).not.toBe((await read([hi])).info.sessionId);
});

it.each([1772359200, 1772359200000, '2026-03-01T11:00:00+01:00'])('reads the time %j', async (timestamp) => {
  expect((await read([{ ...hi, timestamp }])).events[0].at).toBe('2026-03-01T10:00:00.000Z');
});

it('counts a line that it cannot use', async () => {
  expect((await read([hi, hi, { role: 'robot', content: 'x' }, { usage: 3 }])).counts).toMatchObject({
    badLines: 1,
    unknownLines: 1,
  });
});

it('refuses several sessions in one file', async () => {
  await expect(read(['a', 'b'].map((session) => ({ ...hi, session })))).rejects.toThrow(/more than one session/);
});

it('leaves out an excluded folder', async () => {
  const path = writeLog([hi, { ...hi, cwd: '/private' }, hi, { ...hi, cwd: '/app' }]);
  const { story } = await readAll(path, { leaveOut: (folder) => folder === '/private' });
  expect(story).toEqual(['prompt: Hi', 'excluded', 'prompt: Hi']);
});

it('reads a number as its digits, and a role in any case', async () => {
  expect((await read([{ role: 'User', content: 2 }])).story).toEqual(['prompt: 2']);
});
