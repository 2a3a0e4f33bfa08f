import { expect, it } from 'vitest';
import { assistant, attachment, call, fakeToken, read, record, result, text, user } from '../../__fixtures__/logs.js';

it('keeps every block of a message that spans lines, and nothing that the model did not say', async () => {
  const { story, counts } = await read([
    assistant([{ type: 'thinking', thinking: 'Hmm' }]),
    assistant([text('One')]),
    assistant([text('Two')]),
    record('assistant', { message: { model: '<synthetic>', content: [text('No response requested.')] } }),
    assistant([text('API Error: 529')], { isApiErrorMessage: true }),
    record('progress', { data: { message: call('n', 'Bash') } }),
    record('api-request-blob', { message: { content: 'One' } }),
    record('type-from-the-future', {}),
  ]);
  expect(story).toEqual(['message: One', 'message: Two', 'api-error']);
  expect(counts).toMatchObject({ toolCalls: 0, unknownLines: 1, badLines: 0 });
});

it.each([
  ['Bash', { command: 'a &&\nb', timeout: 5 }, 'command', 'a &&\nb', 'timeout: 5'],
  ['Edit', { file_path: 'f', old_string: 'a\nb\nc', new_string: 'a\nB\nc' }, 'edit', 'f', '-b\n+B'],
  [
    'MultiEdit',
    { file_path: 'f', edits: [{ old_string: 'a', new_string: 'a\na' }, { old_string: 'x' }] },
    'edit',
    'f',
    '+a\n-x',
  ],
  ['Write', { file_path: 'f', content: 'a\r\nb\r\n' }, 'edit', 'f', '+a\n+b'],
  ['Grep', { path: 'src', pattern: 'x' }, 'read', 'x', 'path: src'],
  ['Agent', { description: 'Look', prompt: 'Find it' }, 'delegate', 'Look', 'Find it'],
  ['AskUserQuestion', { questions: [{ question: 'Q?', options: [{ label: 'A' }] }] }, 'ask', '', 'Q?\n- A'],
  ['TodoWrite', { todos: [{ content: 'Test', status: 'pending' }] }, 'track', '', 'pending: Test'],
  ['constructor', { a: { b: ['x\ny'] } }, 'other', '', 'a.b.0: x\ny'],
])('describes a call of %s', async (tool, input, action, subject, detail) => {
  expect((await read([call('t', tool, input)])).events).toMatchObject([{ tool, action, subject, detail }]);
});

it('gives one notice for each inline sidechain and each compaction', async () => {
  const side = () => [user('Brief', { isSidechain: true }), { ...call('t', 'Read'), isSidechain: true }];
  const { story, counts } = await read([
    ...side(),
    assistant('Back'),
    ...side(),
    record('system', { subtype: 'compact_boundary' }),
    user('Recap', { isCompactSummary: true }),
  ]);
  expect(story).toEqual(['subagent', 'message: Back', 'subagent', 'compaction']);
  expect(counts).toMatchObject({ prompts: 0, toolCalls: 2 });
});

it("gives counts and no events for a subagent's file", async () => {
  const records = [user('Brief'), call('t', 'Read')].map((each) => ({
    ...each,
    isSidechain: true,
    agentId: 'a',
    sessionId: 'parent',
  }));
  expect(await read(records)).toMatchObject({ events: [], counts: { toolCalls: 1 }, info: { sessionId: 'parent' } });
});

it('keeps recorded instructions, with their scope', async () => {
  const { events } = await read([
    attachment('instructions', { files: [{ path: '/r/CLAUDE.md', content: 'Use pnpm.' }] }),
    attachment('nested_memory', { path: '/r/go.md', content: { content: 'Run vet.', globs: ['**/*.go'] } }),
  ]);
  expect(events).toMatchObject([
    { origin: 'log', path: '/r/CLAUDE.md', text: 'Use pnpm.' },
    { origin: 'log', path: '/r/go.md', text: '(Applies only to files matching: **/*.go)\nRun vet.' },
  ]);
});

it('reads a repeated uuid once, but not a blanked or absent one', async () => {
  const once = user('Once');
  const bare = user('Yes', { uuid: undefined, timestamp: undefined });
  const { events, counts } = await read([
    once,
    once,
    user('Yes', { uuid: 'REDACTED' }),
    user('Yes', { uuid: 'REDACTED' }),
    bare,
    bare,
  ]);
  expect(counts.prompts).toBe(5);
  expect(new Set(events.map((event) => event.key)).size).toBe(5);
});

it('gives copied history the same keys in a fork', async () => {
  const history = [user('Go'), call('t', 'Bash', { command: 'ls' }), result('t', 'a')];
  const fork = await read([
    { type: 'summary', leafUuid: 'x' },
    ...history.map((each) => ({ ...each, sessionId: 'new' })),
  ]);
  expect(fork.events).toEqual((await read(history)).events);
  expect(fork.events.map((event) => event.key).join()).toMatch(/^(?:[0-9a-f]{16},?){3}$/);
});

it('gives the same event for a line that another tool saved again', async () => {
  const first = { ...call('t', 'Bash', { command: 'ls', timeout: 5 }), timestamp: '2026-03-01T10:00:00.000Z' };
  const again = {
    ...call('t', 'Bash', { timeout: 5, command: 'ls' }),
    uuid: first.uuid,
    timestamp: '2026-03-01 15:30:00+0530',
  };
  expect((await read([again])).events).toEqual((await read([first])).events);
});

it('lets a secret out through no field, event or position', async () => {
  const token = fakeToken();
  const { chunks, events, lines } = await read([
    user(`Use ${token} \ud83d`, { timestamp: token, uuid: token, parentUuid: token }),
    call(token, token, { command: token, nested: { [token]: `\n${token}` } }),
    result(token, `${token.slice(0, 9)}\u001b[1m${token.slice(9)}`),
    call('p', 'ExitPlanMode', { plan: token }),
    user(`<command-name>/${token}</command-name>`),
    attachment('instructions', { files: [{ path: token, content: token }] }),
  ]);
  expect(events).toHaveLength(6);
  expect(JSON.stringify(chunks)).not.toContain(token.slice(9));
  expect(events[1].callId).toBe(events[2].callId);
  expect(events[0].text.isWellFormed()).toBe(true);
  expect(lines[0].masks).toEqual({ 'github-token': 1 });
});
