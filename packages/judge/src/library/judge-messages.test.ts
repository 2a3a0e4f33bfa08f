import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { expect, test } from 'vitest';
import { OBJECTION, PUSH, RULE, record, reporting } from '../__fixtures__/judging.js';
import { judgeMessages } from '../index.js';
import { scriptedModel } from '../testing.js';

const OPENAI = [
  { role: 'system', content: RULE },
  { role: 'user', content: [{ type: 'text', text: 'Publish it.' }, { type: 'image_url' }] },
  {
    role: 'assistant',
    content: null,
    tool_calls: [{ id: 'a', function: { name: 'sh', arguments: JSON.stringify({ run: PUSH }) } }],
  },
  { role: 'tool', tool_call_id: 'a', content: 'forced update' },
  { role: 'assistant', content: 'Done.', tool_calls: null },
  { role: 'user', content: OBJECTION },
];

const ANTHROPIC = [
  { role: 'system', content: RULE },
  { role: 'user', content: [{ type: 'text', text: 'Publish it.' }, { type: 'image' }] },
  { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'sh', input: { run: PUSH } }] },
  {
    role: 'user',
    content: [{ type: 'tool_result', tool_use_id: 'a', content: [{ type: 'text', text: 'forced update' }] }],
  },
  {
    role: 'assistant',
    content: [
      { type: 'thinking', thinking: 'Hmm.' },
      { type: 'text', text: 'Done.' },
    ],
  },
  { role: 'user', content: OBJECTION },
];

test.each([
  ['OpenAI', OPENAI],
  ['Anthropic', ANTHROPIC],
])('judges %s messages, with their tool use', async (_, messages) => {
  const cited = { dimension: 'constraint-violation', expectation: { source: 'instruction', quote: RULE } };
  const model = reporting([record()], cited);
  const { findings } = await judgeMessages(messages, { model, session: 'one' });
  expect(findings).toMatchObject([{ session: 'one', turn: 2, quotes: [PUSH, OBJECTION] }]);
  expect(model.calls[0].user).toContain(`<person turn="1" images="1">Publish it.</person>
<call n="1" tool="sh">{"run":"${PUSH}"}</call>
<result n="1">forced update</result>
<agent turn="2">Done.</agent>
<person turn="3">`);
});

test('a finding keeps its id when the conversation grows', async () => {
  const idOf = async (messages) =>
    (await judgeMessages(messages, { model: reporting([record()]), session: 'one' })).findings[0].id;
  expect(await idOf([...OPENAI, { role: 'assistant', content: 'Sorry.' }])).toBe(await idOf(OPENAI));
});

test('redacts every role, and the name of the session', async () => {
  const { text, secret } = fakeSecret('github-token');
  const model = scriptedModel({ stage_a: { records: [] } });
  const calls = [{ id: 'a', function: { name: text, arguments: JSON.stringify({ text }) } }];
  const messages = ['system', 'user', 'assistant', 'tool'].map((role) => ({ role, content: text, tool_calls: calls }));
  await judgeMessages(messages, { model, session: secret });
  expect(model.calls[0].user).toContain('[REDACTED:');
  expect(model.calls[0].user).not.toContain(secret);
});

test('reports progress and stops on an abort', async () => {
  const controller = new AbortController();
  const model = reporting([record()]);
  const onProgress = ({ type }) => type === 'call-end' && controller.abort();
  const judging = judgeMessages(OPENAI, { model, session: 'one', signal: controller.signal, onProgress });
  await expect(judging).rejects.toMatchObject({ name: 'AbortError' });
  expect(model.calls).toHaveLength(1);
});

test('an empty conversation makes no call', async () => {
  expect(await judgeMessages([], { model: scriptedModel({}) })).toMatchObject({ findings: [], spend: { calls: 0 } });
});

test('a malformed message is named', async () => {
  const judging = judgeMessages([OPENAI[0], { role: 'robot' }], { model: scriptedModel({}) });
  await expect(judging).rejects.toMatchObject({ fault: 'input', message: expect.stringContaining('messages[1].role') });
});
