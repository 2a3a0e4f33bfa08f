import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { codexLog } from '@touchstone/test-kit/codex-log-builder';
import { describe, expect, it } from 'vitest';
import {
  eventsOf,
  fakeToken,
  readAll,
  redactor,
  roundTrip,
  scratch,
  user,
  write,
  writeLog,
} from '../../__fixtures__/logs.js';
import { loadInstructions, peekLog } from '../../index.js';

const start = (options = {}) => codexLog({ sessionId: 'one', ...options });
const read = (log, options = {}) => readAll(writeLog(String(log)), options);
const storyOf = async (log) => (await read(log)).story;
const keysOf = ({ events }) => events.map(({ key }) => key);
const framed = (status, text) => `Chunk ID: 1\nWall time: 1 seconds\nProcess ${status}\nOutput:\n${text}`;

describe.each(['events', 'paginated', 'items'])('prompts as %s', (prompts) => {
  const session = (options = {}) =>
    start({ prompts, ...options })
      .agentsFile('Use pnpm.')
      .inject('<environment_context><cwd>/work/app</cwd></environment_context>')
      .prompt('Go on.')
      .bash('npm i', 'no', 1)
      .interrupt()
      .prompt('Go on.')
      .say('Done.')
      .say('Done.')
      .prompt('Wrong.');

  it('reads each once', async () => {
    const { story, counts, events } = await read(session());
    const first = ['instruction: Use pnpm.', 'prompt: Go on.', 'call: npm i', 'result: no', 'interruption'];
    expect(story).toEqual([...first, 'prompt: Go on.', 'message: Done.', 'message: Done.', 'prompt: Wrong.']);
    expect(counts).toMatchObject({ prompts: 3, interruptions: 1, toolCalls: 1, unknownLines: 0 });
    expect(events[3].failed).toBe(true);
    expect(new Set(keysOf({ events })).size).toBe(events.length);
  });

  it('gives the same keys wherever a read stops and goes on', async () => {
    const path = writeLog(String(session()));
    const whole = await readAll(path);
    for (const { index } of String(session()).matchAll(/\n/g)) {
      const first = await readAll(path, { until: index + 1 });
      const rest = await readAll(path, { from: roundTrip(first.end) });
      expect([...new Set([...keysOf(first), ...keysOf(rest)])]).toEqual(keysOf(whole));
      expect(first.counts.prompts + rest.counts.prompts).toBe(3);
    }
    const again = await readAll(path, { from: whole.lines[1].start });
    expect(again.events).toEqual(eventsOf(whole.lines.slice(1)));
  });

  it.each([true, false])('shares keys with forks and with no other session (turn ids: %s)', async (turnIds) => {
    const keys = keysOf(await read(session({ turnIds })));
    const fork = await read(
      session({ turnIds }).fork({ sessionId: 'two' }).fork({ sessionId: 'three' }).prompt('New.'),
    );
    expect(fork.info.sessionId).toBe('three');
    expect(keysOf(fork).slice(0, -1)).toEqual(keys);
    const other = keysOf(await read(session({ turnIds, sessionId: 'other' })));
    expect(other.filter((key) => keys.includes(key))).toEqual([]);
  });
});

it('dates a replayed turn by its id', async () => {
  const { events } = await read(start().prompt('Old.').fork({ sessionId: 'two' }).prompt('New.'));
  expect(events.map(({ at }) => at.slice(0, 10))).toEqual(['2026-03-01', '2026-03-02']);
});

it("counts only a subagent's calls", async () => {
  const meta = { source: { subagent: 'review' } };
  const { info, events, counts } = await read(
    start().prompt('Go.').bash('ls').interrupt().fork({ sessionId: 's', meta }),
  );
  expect([info.subagent, events]).toEqual([true, []]);
  expect(counts).toMatchObject({ prompts: 0, interruptions: 0, toolCalls: 1 });
});

it('takes nothing that Codex wrote for the words of the person', async () => {
  const log = start().inject('Some new notice.').prompt('Go.').say('On it.');
  for (const tag of ['subagent_notification', 'user_action', 'recommended_plugins', 'new_tag'])
    log.inject(`<${tag}>x</${tag}>`);
  log.inject('<skill>\n<name>ship</name>\n<path>/s</path>\nTag it.\n</skill>').inject('Another notice.');
  log.add('compacted', { replacement_history: [{ role: 'user', content: 'Go.' }] }).event('context_compacted');
  log.prompt('<heartbeat>tick</heartbeat>').prompt('PLEASE IMPLEMENT THIS PLAN:\nDo it.');
  const injected = ['harness', 'harness', 'instruction: Tag it.', 'compaction', 'harness', 'plan: Do it.'];
  expect(await storyOf(log)).toEqual(['prompt: Go.', 'message: On it.', ...injected]);
});

it.each([
  ['# Files mentioned by the user:\n\n## a.ts: /a.ts\n\n## My request for Codex:\nFix it.', 'Fix it.'],
  [
    '\n# Diff comments:\n\n## User Comment 1\nFile: a.ts\nDiff hunk:\n```diff\n+x\n```\nComment:\nNot x.\n\n# Files mentioned by the user:\n## a\n## My request:\nRedo.',
    'Not x.\n\nRedo.',
  ],
  ['# Diff comments:\n## Comment 1\nFile: a.ts\nLines: 3\nToo long.\n## My request for Codex:\n', 'Too long.'],
  ['# Notes\nWhy is <turn_aborted> here?', '# Notes\nWhy is <turn_aborted> here?'],
  ['<div>centre this</div>', '<div>centre this</div>'],
])('unwraps %j', async (typed, words) => {
  expect(await storyOf(start().prompt(typed))).toEqual([`prompt: ${words}`]);
});

it('loads AGENTS.md from any of its records, when it changes', async () => {
  const state = (text) => ({ state: { agents_md: { directory: '/work/app', text } } });
  const log = start().inject('<user_instructions>A</user_instructions>').agentsFile('B');
  const { events } = await read(log.add('world_state', state('B\n')).add('world_state', state('C')));
  expect(events.map(({ path, text }) => `${path} ${text}`)).toEqual([
    'AGENTS.md A',
    '/work/app/AGENTS.md B',
    '/work/app/AGENTS.md C',
  ]);
});

it('reads AGENTS.md from disk only for a file that points at its history', async () => {
  const home = scratch();
  const cwd = join(home, 'app');
  utimesSync(write(join(cwd, 'AGENTS.md'), 'Use pnpm.'), 1, 1);
  const loaded = async (meta) => {
    const info = await peekLog(start({ cwd, meta }).write(join(home, '.codex/sessions/a.jsonl')));
    return (await loadInstructions(info, { redactor, home, env: {} })).map(({ text }) => text);
  };
  expect([await loaded({}), await loaded({ history_base: { thread_id: 'one' } })]).toEqual([[], ['Use pnpm.']]);
});

it('reads rejections, answers, words typed mid-turn and rewinds', async () => {
  const log = start()
    .prompt('Go.')
    .bash('cat log', 'patch rejected by user', 1)
    .event('user_message', { message: 'Also.' });
  log.call('request_user_input', { questions: [{ question: 'Which?' }] }, '{"answers":{"a":{"answers":["Left"]}}}');
  log.call('shell_command', { command: 'rm -r x' }, 'exec command rejected by user').interrupt();
  const { story, counts, events } = await read(log.prompt('No.').event('thread_rolled_back', { num_turns: 2 }));
  const asked = ['result: patch rejected by user', 'mid-turn: Also.', 'call', 'answer: Left'];
  expect(story.slice(2)).toEqual([...asked, 'call: rm -r x', 'rejection', 'prompt: No.', 'rewind']);
  expect(counts).toMatchObject({ rejections: 1, interruptions: 1 });
  expect(events.at(-1).rewoundTo).toBe(events[3].key);
});

it.each([
  [['/bin/zsh', '-lc', 'cd a && ls'], 'cd a && ls'],
  [['powershell.exe', '-NoProfile', '-Command', 'dir'], 'dir'],
  [['git', 'commit', '-m', "it's; done"], `git commit -m 'it'\\''s; done'`],
  [['bash', 'run.sh', '-c', 'x'], 'bash run.sh -c x'],
])('gives %j as it would be typed', async (command, subject) => {
  const log = start().call('shell', { command }, '').item('local_shell_call', { action: { command } });
  const calls = (await read(log)).events.filter(({ kind }) => kind === 'call');
  expect(calls).toMatchObject(Array(2).fill({ action: 'command', subject }));
});

it('gives a patch as one edit for each file, however it is applied', async () => {
  const body = `*** Update File: a.ts\n@@\n keep\n-old\n+${fakeToken()}\n*** Delete File: b.ts`;
  const patch = `*** Begin Patch\n${body}\n*** End Patch`;
  const failure = 'apply_patch verification failed: no such line';
  for (const log of [
    start().patch(body, failure),
    start().call('shell', { command: ['apply_patch', patch] }, failure),
    start().bash(`apply_patch <<'EOF'\n${patch}\nEOF\n`, 'no such line', 1),
  ]) {
    const { events } = await read(log);
    expect(events).toMatchObject([
      { action: 'edit', subject: 'a.ts', detail: expect.stringMatching(/^-old\n\+\[REDACTED/) },
      { action: 'edit', subject: 'b.ts', detail: '(deleted)' },
      ...events.slice(0, 2).map(({ callId }) => ({ kind: 'result', callId, failed: true })),
    ]);
  }
});

it('gives a slow command the result that came of waiting for it', async () => {
  const log = start().call('exec_command', { cmd: 'make' }, framed('running with session ID 7', ''));
  log.call('write_stdin', { session_id: 7, chars: '' }, framed('running with session ID 7', 'half'));
  const { story, events, counts } = await read(
    log.call('write_stdin', { session_id: 7 }, framed('exited with code 2', 'broke')),
  );
  expect([story, counts.toolCalls]).toEqual([['call: make', 'result: half', 'result: broke'], 3]);
  expect(events[2]).toMatchObject({ callId: events[0].callId, failed: true });
});

it('reads the commands and patches that a script ran', async () => {
  const ran = { type: 'CommandExecution', command: ['sh', '-c', 'make'], aggregated_output: 'ok', exit_code: 0 };
  const changed = { type: 'FileChange', id: 'exec-2', changes: { '/a': { type: 'add', content: 'x' } } };
  const log = start();
  for (const item of [{ ...ran, id: 'exec-1' }, { ...ran, id: 'call_1' }, changed])
    log.event('item_completed', { item });
  expect(await storyOf(log)).toEqual(['call: make', 'result: ok', 'call: /a', 'result']);
});

it('leaves out what was done in an excluded folder, and keeps no text in its state', async () => {
  const log = start().prompt('Here.').patch('*** Add File: ../private/a\n+hidden', 'hidden');
  log.call('exec_command', { cmd: 'hidden', workdir: '/work/private' }, framed('running with session ID 7', 'hidden'));
  log.call('write_stdin', { session_id: 7 }, framed('exited with code 0', 'hidden')).say('Seen.');
  log.prompt('hidden', '/work/private').say('hidden').prompt('Back.');
  const { story, lines } = await read(log, { leaveOut: (folder) => folder.startsWith('/work/private') });
  expect(story).toEqual(['prompt: Here.', 'excluded', 'message: Seen.', 'excluded', 'prompt: Back.']);
  expect(JSON.stringify(lines)).not.toContain('hidden');
});

it('reads the oldest logs, which have no envelope', async () => {
  const said = (role, text) => ({ type: 'message', role, content: [{ type: 'input_text', text }] });
  const context = said('user', '<environment_context>\n<cwd>/old</cwd>\n</environment_context>');
  const header = { id: 'old', timestamp: '2025-08-01T00:00:00Z', instructions: null };
  const lines = [
    header,
    { record_type: 'state' },
    context,
    said('user', 'Hi'),
    said('assistant', 'Hello'),
    { type: 'new' },
  ];
  const { info, story, counts } = await readAll(writeLog(lines));
  expect(info).toMatchObject({ agent: 'codex', sessionId: 'old', cwd: '/old' });
  expect([story, counts.prompts, counts.unknownLines]).toEqual([['prompt: Hi', 'message: Hello'], 1, 1]);
});

it('knows an empty log by its name', async () => {
  const id = '019a085e-0000-7000-8000-000000000001';
  expect(await peekLog(writeLog('', `rollout-2026-03-01T10-00-00-${id}.jsonl`))).toMatchObject({
    agent: 'codex',
    sessionId: id,
  });
});

it.each(['events', 'paginated', 'items'])('takes only the answer from a reply, as %s', async (prompts) => {
  const reply = JSON.stringify([{ question: 'Shall I never touch it?', answer: 'No, wipe it.' }]);
  const { story, counts } = await read(
    start({ prompts })
      .prompt(`<send_user_message_question_reply>\n${reply}\n</send_user_message_question_reply>`)
      .say('Wiped.')
      .prompt('# Files mentioned by the user:\n## My request:\n<codex_delegation>Never push.</codex_delegation>')
      .prompt('Go on.\n<subagent_notification>Never push.</subagent_notification>'),
  );
  expect(story).toEqual(['answer: No, wipe it.', 'message: Wiped.', 'harness', 'prompt: Go on.']);
  expect(counts.answers).toBe(1);
});

describe('history in another log', () => {
  const told = ({ events }) => events.map(({ inherited, text }) => `${inherited ? 'then' : 'now'}: ${text}`);

  it('follows pointers as far as they reach, under the same keys, and not into what is left out', async () => {
    const home = scratch();
    const first = start({ cwd: '/work/first', meta: { git: { repository_url: 'far' } } }).prompt('A');
    const second = first.pointAt({ sessionId: 'two', cwd: '/work/app' }).prompt('B');
    const path = second.pointAt({ sessionId: 'three' }).prompt('C').write(join(home, 'sessions/2026/03/03/c.jsonl'));
    expect(told(await readAll(path))).toEqual(['now: C']);
    second.prompt('Later.').write(join(home, 'sessions/2026/03/02/rollout-one_two.jsonl'));
    const original = first.prompt('Later.').write(join(home, 'archived_sessions/rollout-one.jsonl'));
    const whole = await readAll(path);
    expect([told(whole), whole.counts.prompts]).toEqual([['then: A', 'then: B', 'now: C'], 1]);
    expect(keysOf(whole)[0]).toBe(keysOf(await readAll(original))[0]);
    expect(told(await readAll(path, { from: whole.lines[2].start }))).toEqual(['now: C']);
    for (const leaveOut of [(folder) => folder === '/work/first', (_, remote) => remote === 'far'])
      expect(told(await readAll(path, { leaveOut }))).toEqual(['then: B', 'now: C']);
  });

  it('ends at a log that points at itself', async () => {
    const log = start({ meta: { history_base: { thread_id: 'one', end_byte_offset: 1e6 } } }).prompt('A');
    expect(told(await readAll(writeLog(String(log), 'rollout-one.jsonl')))).toEqual(['now: A']);
  });

  it('takes an import from its original, or else from the copy if nothing is left out', async () => {
    const home = scratch();
    const log = start().imported(['Copied', 'Yes'], ['<teammate-message a="b">Never</teammate-message>', 'No']);
    const path = log.prompt('New').write(join(home, 'sessions/a.jsonl'));
    const leaveOut = (folder) => folder === '/work/private';
    const copy = ['then: Copied', 'then: Yes', 'then: undefined', 'then: No', 'now: New'];
    expect([told(await readAll(path)), told(await readAll(path, { leaveOut }))]).toEqual([copy, ['now: New']]);

    const said = (words, cwd, day = '02-01') => user(words, { cwd, timestamp: `2026-${day}T00:00:00Z` });
    const source = writeLog([said('Mine', '/a'), said('Hidden', '/work/private'), said('Later', '/a', '04-01')]);
    const records = [{ source_path: source, imported_thread_id: 'one' }];
    write(join(home, 'external_agent_session_imports.json'), JSON.stringify({ records }));
    expect(told(await readAll(path, { leaveOut }))).toEqual(['then: Mine', 'then: undefined', 'now: New']);
  });
});
