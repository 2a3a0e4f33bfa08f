import { expect, test } from 'vitest';
import { scriptedModel } from './testing.js';

const ask = async (model, name, more = {}) =>
  (await model.generate({ system: '', user: '', schema: { name }, ...more })).text;

test('one reply serves every call, and a list is used up in order', async () => {
  const model = scriptedModel({ stage_a: { records: [] }, stage_b: ['first', 'second'] });
  const replies = [];
  for (const stage of ['stage_a', 'stage_b', 'stage_a', 'stage_b']) replies.push(await ask(model, stage));
  expect(replies).toEqual(['{"records":[]}', 'first', '{"records":[]}', 'second']);
  await expect(ask(model, 'stage_b')).rejects.toThrow('no reply for stage_b call 3');
  await expect(ask(model, 'review')).rejects.toThrow('no reply for review call 1');
});

test('a function sees the ids in the packet', async () => {
  const model = scriptedModel({ stage_b: async ({ sessions, records }) => ({ sessions, records }) });
  const user = '<session id="a">\n<record id="1">\n<record id="2">\n';
  expect(await ask(model, 'stage_b', { user })).toBe('{"sessions":["a"],"records":["1","2"]}');
});

test('an error is thrown, and an aborted call is not recorded', async () => {
  const model = scriptedModel({ stage_a: new Error('Down.') });
  await expect(ask(model, 'stage_a')).rejects.toThrow('Down.');
  await expect(ask(model, 'stage_a', { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
  expect(model.calls).toHaveLength(1);
});
