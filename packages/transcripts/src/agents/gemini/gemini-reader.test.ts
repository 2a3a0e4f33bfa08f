import { hash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAll, scratch, write } from '../../__fixtures__/logs.js';
import { discoverLogs, peekLog } from '../../index.js';

let clock = Date.UTC(2026, 2, 1);
function message(type, content, { wait = 5000, ...fields } = {}) {
  clock += wait;
  return { id: `m${clock}`, timestamp: new Date(clock).toISOString(), type, content, ...fields };
}
const user = (text, fields = {}) => message('user', [{ text }], fields);
const reply = (text) => message('gemini', text);
const header = (cwd = '/work/shop') => ({
  sessionId: 's',
  projectHash: hash('sha256', cwd),
  startTime: '2026-03-01T00:00:00Z',
});
const context = (rule) =>
  `<session_context>\n--- Context from: /a/GEMINI.md ---\n${rule}\n--- End of Context from: /a/GEMINI.md ---\n</session_context>`;
const shell = (output, fields = {}) =>
  message('gemini', '', {
    toolCalls: [
      {
        id: `c${clock}`,
        name: 'run_shell_command',
        args: { command: 'make' },
        status: 'success',
        result: [{ functionResponse: { response: { output } } }],
        ...fields,
      },
    ],
  });
const journal = (lines, options = {}) => readAll(write(join(scratch(), 'a.jsonl'), [header(), ...lines]), options);

test('history that is written again under new ids is read once, and changed instructions are read again', async () => {
  const [first, one, two] = [user(context('Old rule.')), user('One.'), user('Two.')];
  const copies = [
    user(context('Old rule.')),
    user('One.', { wait: 1 }),
    message('gemini', [{ text: 'Done.' }], { wait: 1 }),
  ];
  const { story } = await journal([
    ...[first, one, reply('Done.'), two, ...copies],
    { $patch: { removeIds: [first.id, one.id, two.id] } },
    user('Three.', { wait: 1 }),
    { $patch: { updates: [{ id: first.id, content: [{ text: context('New rule.') }] }] } },
  ]);
  expect(story).toEqual([
    'instruction: Old rule.',
    'prompt: One.',
    'message: Done.',
    'prompt: Two.',
    'prompt: Three.',
    'instruction: New rule.',
  ]);
});

test('a prompt that is rolled back stays, and is an interruption only if its turn had not ended', async () => {
  const [one, two] = [user('One.'), user('Two.')];
  const { story, events } = await journal([
    one,
    reply('Done.'),
    { $rewindTo: one.id },
    two,
    { $patch: { removeIds: [two.id] } },
  ]);
  expect(story).toEqual(['prompt: One.', 'message: Done.', 'rewind', 'prompt: Two.', 'interruption', 'rewind']);
  expect(events[2].rewoundTo).toBe(events[0].key);
});

test("a command's expansion, a hook's reason and the program's nudges are not the person's", async () => {
  const shown = { displayContent: [{ text: '/ship now' }] };
  const { story } = await journal([
    ...[user('Ship with care.', shown), reply('Shipped.'), user('Test first.', shown), reply('Tested.')],
    ...[message('warning', 'Agent execution blocked: Lint.'), user('Lint first.'), user('Please continue.')],
    user('I ran the following shell command:\n```sh\nls\n```\n\nThis produced the following result:\n```\na.txt\n```'),
  ]);
  expect(story).toEqual([
    'command: /ship now',
    'instruction: Ship with care.',
    'message: Shipped.',
    'harness',
    'message: Tested.',
    'harness',
    'harness',
    'shell: ls',
  ]);
});

test('only the footer of a result says how a command ended', async () => {
  const outputs = [
    'Output: Exit Code: 1\nExit Code: 2\nok\nProcess Group PGID: 1',
    'Output: a\nError: (none)\nExit Code: 0\nSignal: (none)',
    'Output: a\nSignal: 9',
  ];
  const blocked = shell('', {
    status: 'error',
    result: [{ functionResponse: { response: { error: 'Tool execution blocked: No.' } } }],
  });
  const { events } = await journal([...outputs.map((output) => shell(output)), blocked], {
    asHooks: { topOf: () => undefined },
  });
  expect(
    events.filter(({ kind }) => kind === 'result').map(({ failed, refused }) => (refused ? 'refused' : failed)),
  ).toEqual([false, false, true, 'refused']);
});

test("a document's folder is found by its hash, and other JSON is passed over", async () => {
  const folder = scratch();
  const messages = [shell('Wrote /work/shop/src/a.go and /etc/hosts')];
  const path = write(join(folder, 'a.json'), JSON.stringify({ ...header(), messages }, null, 2));
  write(join(folder, 'package.json'), '{"role":"user","content":"Not a log."}');
  expect((await discoverLogs({ paths: [folder] })).map((file) => file.path)).toEqual([path]);
  expect((await peekLog(path)).cwd).toBe('/work/shop');
  write(path, JSON.stringify({ messages: Array(40).fill(messages[0]), ...header() }, null, 2));
  expect((await peekLog(path)).cwd).toBe('/work/shop');
  write(path, JSON.stringify({ ...header(), messages }, null, 2).slice(0, -9));
  await expect(peekLog(path)).rejects.toThrow('is cut short or damaged');
});

test("a subagent's log holds no words of the person, and history imported from an excluded project is left out", async () => {
  const state = join(scratch(), 'tmp/shop');
  write(join(state, '.project_root'), '/work/client');
  const child = write(join(state, 'chats/parent/s.jsonl'), [
    { ...header(), kind: 'subagent' },
    user('A brief.'),
    shell('ok'),
  ]);
  expect(await readAll(child)).toMatchObject({
    info: { cwd: '/work/client', parentId: 'parent' },
    story: [],
    counts: { prompts: 0, toolCalls: 1 },
  });

  const old = user('Confidential.');
  const lines = [message('info', `Imported session from ${join(state, 'chats/a.jsonl')}`), old, user('New.')];
  expect((await journal(lines, { leaveOut: (folder) => folder === '/work/client' })).story).toEqual([
    'excluded',
    'prompt: New.',
  ]);
  expect((await journal(lines, { leaveOut: () => false })).story).toEqual(['prompt: Confidential.', 'prompt: New.']);
});
