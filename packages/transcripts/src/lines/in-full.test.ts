import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createRedactor } from '@touchstone/redact';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { expect, onTestFinished, test } from 'vitest';
import { peekLog, readLog } from '../index.js';

const redactor = createRedactor();
let made = 0;
const line = (type, more) => ({
  type,
  uuid: `u${++made}`,
  sessionId: 'one',
  cwd: '/app',
  timestamp: '2026-11-02T09:00:00Z',
  ...more,
});
const prompt = (content, more) => line('user', { message: { role: 'user', content }, ...more });
const call = (id, name, input, more) =>
  line('assistant', { message: { content: [{ type: 'tool_use', id, name, input }] }, ...more });
const result = (id, content, more) => prompt([{ type: 'tool_result', tool_use_id: id, content }], more);
const work = (more) => [
  prompt('Do the work.', more),
  call('r', 'Read', { file_path: '/app/a.ts' }, more),
  result('r', 'contents', more),
  call('b', 'Bash', { command: 'rm -r build' }, more),
  result('b', 'removed', more),
];
const [delegated, reported] = [
  call('t', 'Task', { description: 'Clean' }),
  result('t', 'Clean.', { toolUseResult: { agentId: 'a1' } }),
];

function write(files) {
  const folder = mkdtempSync(join(tmpdir(), 'touchstone-full-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, records] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  }
  return join(folder, Object.keys(files)[0]);
}

async function eventsOf(path, options) {
  const events = [];
  for await (const { lines } of readLog(await peekLog(path), { redactor, inFull: true, ...options }))
    events.push(...lines.flatMap((each) => each.events));
  return events;
}
const stepsOf = async (...given) =>
  (await eventsOf(...given)).flatMap(({ bySubagent, subject, text }) => (bySubagent ? (subject ?? text) : []));

const progress = (cwd = '/app') =>
  work().map((message) => line('progress', { cwd, data: { type: 'agent_progress', message } }));
const layouts = (cwd) => {
  const side = work({ isSidechain: true, agentId: 'a1', cwd });
  const parent = (between = []) => [prompt('Go.'), delegated, ...between, reported];
  return {
    inline: { 'one.jsonl': parent(side) },
    'as progress': { 'one.jsonl': parent(progress(cwd)) },
    'beside the log': { 'one.jsonl': parent(), 'agent-a1.jsonl': side },
    'in a folder, and as progress too': { 'one.jsonl': parent(progress(cwd)), 'one/subagents/agent-a1.jsonl': side },
  };
};

test.each(Object.keys(layouts()))(
  "a subagent's commands are given once when they are %s, unless excluded",
  async (name) => {
    const path = write(layouts('/app')[name]);
    expect(await stepsOf(path)).toEqual(['rm -r build', 'removed']);
    expect(await stepsOf(path, { inFull: false })).toEqual([]);
    const own = async (inFull) =>
      (await eventsOf(path, { inFull })).filter((event) => event.kind !== 'notice' && !event.bySubagent);
    expect(await own(true)).toEqual(await own(false));
    expect(await stepsOf(write(layouts('/client')[name]), { leaveOut: (folder) => folder === '/client' })).toEqual([]);
  },
);

test("a Codex subagent's commands are found by the id that spawning it gave", async () => {
  const item = (payload) => ({ timestamp: '2026-11-02T09:00:00Z', type: 'response_item', payload });
  const meta = (id, more) => ({
    timestamp: '2026-11-02T09:00:00Z',
    type: 'session_meta',
    payload: { id, cwd: '/app', ...more },
  });
  const run = (name, input, output) => [
    item({ type: 'function_call', call_id: name, name, arguments: JSON.stringify(input) }),
    item({ type: 'function_call_output', call_id: name, output }),
  ];
  const source = { subagent: { thread_spawn: { parent_thread_id: 'p' } } };
  const path = write({
    'rollout-p.jsonl': [meta('p'), ...run('spawn_agent', { message: 'Clean.' }, '{"agent_id":"c1"}')],
    'rollout-c1.jsonl': [meta('c1', { source }), ...run('exec_command', { cmd: 'rm -r build' }, 'removed')],
  });
  expect(await stepsOf(path)).toEqual(['rm -r build', 'removed']);
});

test("hooks' words, diagnostics, modes and damage are noticed, masked, and never from an excluded folder", async () => {
  const { secret, text } = fakeSecret('github-token');
  const files = [{ uri: 'file:///app/a.go', diagnostics: [{ severity: 'Error', message: 'unused x' }] }];
  const path = write({
    'one.jsonl': [
      prompt('Plan.', { permissionMode: 'plan' }),
      prompt('More.', { permissionMode: 'plan' }),
      prompt('Go.', { permissionMode: 'default' }),
      line('attachment', { attachment: { type: 'diagnostics', files } }),
      prompt(`Stop hook feedback:\nRun the tests. ${text}`, { isMeta: true }),
    ],
  });
  appendFileSync(path, '{"type":"assistant","mess\n');
  const notices = (await eventsOf(path)).filter(({ kind }) => kind === 'notice');
  expect(notices).toMatchObject([
    { what: 'plan-mode' },
    { what: 'plan-mode-off' },
    { what: 'diagnostics', said: 'a.go: Error: unused x' },
    { what: 'harness', said: expect.stringContaining('Run the tests.') },
    { what: 'damaged' },
  ]);
  expect(JSON.stringify(notices)).not.toContain(secret);
  expect((await eventsOf(path, { leaveOut: () => true })).map(({ what }) => what)).toEqual(['excluded', 'damaged']);
});
