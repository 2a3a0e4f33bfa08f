import { expect, test } from 'vitest';
import { readAll, writeLog } from '../../__fixtures__/logs.js';

const START = ['session.start', { sessionId: 's', context: { cwd: '/work/shop' } }];
const read = (events, options = {}) =>
  readAll(
    writeLog([START, ...events].map(([type, data, agentId], id) => ({ type, data, agentId, id: `e${id}` }))),
    options,
  );
const call = (toolCallId, toolName, input, content, agentId = undefined) => [
  ['tool.execution_start', { toolCallId, toolName, arguments: input }, agentId],
  ['tool.execution_complete', { toolCallId, success: true, result: { content } }, agentId],
];

test('only typed words and answers are the person’s, and the system prompt gives its instructions once', async () => {
  const system = ['system.message', { content: 'Be brief.\n<custom_instruction>\nUse pnpm.\n</custom_instruction>' }];
  const { story } = await read([
    ...[system, system],
    ['user.message', { content: 'Wait.', delivery: 'steering' }],
    ['user.message', { content: 'Go on.', isAutopilotContinuation: true }],
    ['user.message', { content: 'Read PDFs so.', source: 'skill-pdf' }],
    ['user.message', { content: 'From a peer.', source: 'agent-7' }],
    ...call('q', 'ask_user', { question: 'Which?' }, 'User selected: Red'),
  ]);
  expect(story).toEqual([
    'instruction: Use pnpm.',
    'mid-turn: Wait.',
    'harness',
    'instruction: Read PDFs so.',
    'harness',
    'call',
    'answer: Red',
  ]);
});

test('a command that outlives its call fails when its shell is seen to have failed', async () => {
  const { events } = await read([
    ...call('a', 'bash', { command: 'make' }, '<command started in background with shellId: 7>'),
    ...call('b', 'read_bash', { shellId: '7' }, 'Broken.\n<shellId: 7 completed with exit code 2>'),
  ]);
  expect(events.filter(({ callId }) => callId === events[0].callId)).toMatchObject([
    { kind: 'call' },
    { failed: true },
  ]);
});

test("a subagent's steps are seen only in full or as hooks saw them, and turns in an excluded folder not at all", async () => {
  const events = [
    ['subagent.started', {}, 'sub'],
    ['user.message', { content: 'A brief.' }, 'sub'],
    ...call('a', 'bash', { command: 'make' }, 'ok', 'sub'),
    ['session.context_changed', { cwd: '/work/client' }],
    ['user.message', { content: 'Confidential.' }],
    ['session.resume', { context: { cwd: '/work/shop' } }],
    ['user.message', { content: 'Back.' }],
  ];
  expect((await read(events, { leaveOut: (folder) => folder === '/work/client' })).story).toEqual([
    'subagent',
    'excluded',
    'prompt: Back.',
  ]);
  const seen = await read(events, { asHooks: { topOf: () => undefined } });
  for (const { events: given } of [seen, await read(events, { inFull: true })])
    expect(given.filter(({ bySubagent }) => bySubagent).map(({ kind }) => kind)).toEqual(['call', 'result']);
});
