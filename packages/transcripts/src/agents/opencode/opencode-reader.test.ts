import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAll, text, writeLog } from '../../__fixtures__/logs.js';
import { defaultLogFolders } from '../../index.js';

function read(messages, options = {}) {
  const stamped = messages.map(([role, parts, fields], created) => ({
    info: { role, time: { created }, ...fields },
    parts,
  }));
  const document = JSON.stringify({ messages: stamped, info: { id: 'ses_1', directory: '/work/shop' } });
  return readAll(writeLog(`Exporting session: ses_1\n${document}`, 'a.json'), options);
}
const tool = (name, input, state = {}) => ({
  type: 'tool',
  tool: name,
  callID: name,
  state: { status: 'completed', input, ...state },
});

test("the person's words lose the quotes of `opencode run`, and include feedback, answers and their own commands", async () => {
  const error = 'The user rejected permission to use this specific tool call with the following feedback: Use pnpm.';
  const { story } = await read([
    ['user', [text('"Say \\"hi\\" now."'), { ...text('Unsent.'), ignored: true }]],
    [
      'assistant',
      [
        tool('bash', { command: 'npm i' }, { status: 'error', error }),
        tool('question', {}, { metadata: { answers: [['Red']] } }),
      ],
    ],
    ['user', [{ ...text('The following tool was executed by the user'), synthetic: true }]],
    ['assistant', [tool('bash', { command: 'ls' })]],
    ['user', [text('"a" or "b"')]],
  ]);
  expect(story).toEqual([
    'prompt: Say "hi" now.',
    'call: npm i',
    'rejection: Use pnpm.',
    'call',
    'answer: Red',
    'shell: ls',
    'prompt: "a" or "b"',
  ]);
});

test('a patch is an edit of each file, and text that is still being written waits', async () => {
  const patchText = '*** Begin Patch\n*** Add File: a.go\n+new\n*** Delete File: b.go\n*** End Patch';
  const { events } = await read([
    ['assistant', [tool('apply_patch', { patchText }), { ...text('Half a sen'), time: { start: 1 } }]],
  ]);
  expect(events).toMatchObject([
    { subject: 'a.go', detail: '+new' },
    { subject: 'b.go', detail: '(deleted)' },
    { callId: events[0].callId },
    { callId: events[1].callId },
  ]);
});

test('turns that a fork copied from an excluded project are left out, prompts included', async () => {
  const turn = (words, cwd) => [
    ['user', [text(words)]],
    ['assistant', [text(words)], { path: { cwd } }],
  ];
  const { story } = await read([...turn('Confidential.', '/work/client'), ...turn('Open.', '/work/shop')], {
    leaveOut: (folder) => folder === '/work/client',
  });
  expect(story).toEqual(['excluded', 'prompt: Open.', 'message: Open.']);
});

test('the database is looked for where OpenCode is told to keep it', () => {
  const found = defaultLogFolders({
    agent: 'opencode',
    home: '/home/a',
    env: { XDG_DATA_HOME: '/data', OPENCODE_DB: 'work.db' },
  });
  expect(found).toEqual(['work.db', 'opencode.db'].map((name) => join('/data/opencode', name)));
});
