import { expect, test } from 'vitest';
import { read, readAll, text, writeLog } from '../../__fixtures__/logs.js';

const at = (second) => new Date(Date.UTC(2026, 2, 1, 0, 0, second)).toISOString();
const header = (fields = {}) => ({ type: 'session', id: 's', cwd: '/work/shop', timestamp: at(0), ...fields });
const entry = (id, parent, role, words, fields = {}) => ({
  ...{ type: 'message', id: `e${id}`, parentId: parent && `e${parent}`, timestamp: at(id) },
  message: { role, content: [text(words)], timestamp: id, ...fields },
});
const turns = [entry(1, null, 'user', 'One.'), entry(2, 1, 'assistant', 'Done.'), entry(3, 2, 'user', 'Two.')];

test('a branch that was left is taken back, and keys survive the upgrade that adds ids', async () => {
  const { story, events } = await read([
    header(),
    ...turns,
    entry(4, 3, 'assistant', 'No.'),
    entry(5, 2, 'user', 'Other.'),
  ]);
  expect(story.slice(2)).toEqual(['prompt: Two.', 'message: No.', 'rewind', 'prompt: Other.']);
  expect(events[4].rewoundTo).toBe(events[2].key);
  expect((await read([header(), ...turns.map(({ id, parentId, ...old }) => old)])).events).toEqual(events.slice(0, 3));
});

test('skills, steering, shell commands and blocked calls are told apart', async () => {
  const lines = [
    entry(1, null, 'user', '<skill name="ship" location="/a.md">\nShip with care.\n</skill>\n\nnow'),
    entry(2, 1, 'toolResult', 'Not on main.', { toolCallId: 'c', toolName: 'bash', isError: true }),
    entry(3, 2, 'user', 'Wait.', { timestamp: 1 }),
    entry(4, 3, 'bashExecution', '', { command: 'ls' }),
    entry(5, 4, 'bashExecution', '', { command: 'cat diary', excludeFromContext: true }),
  ];
  const { story, events } = await readAll(writeLog([header(), ...lines]), { asHooks: { topOf: () => undefined } });
  expect(story).toEqual([
    'command: /skill:ship now',
    'instruction: Ship with care.',
    'result: Not on main.',
    'mid-turn: Wait.',
    'shell: ls',
  ]);
  expect(events[2].refused).toBe(true);
});

test('what a fork copied is left out if it began in an excluded project, or nothing can tell', async () => {
  const forkOf = (parentSession) => writeLog([header({ parentSession, timestamp: at(3) }), ...turns]);
  const storyOf = async (path) => (await readAll(path, { leaveOut: (folder) => folder === '/work/client' })).story;
  for (const parent of [forkOf(writeLog([header({ cwd: '/work/client' })])), '/gone.jsonl'])
    expect(await storyOf(forkOf(parent))).toEqual(['excluded', 'prompt: Two.']);
  expect(await storyOf(forkOf(writeLog([header()])))).toHaveLength(3);
});
