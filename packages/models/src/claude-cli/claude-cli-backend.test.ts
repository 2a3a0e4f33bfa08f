import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { sendAsWritten } from '@touchstone/redact';
import { claudeEnvironment, claudePath } from '@touchstone/test-kit/claude-cli';
import { expect, test } from 'vitest';
import {
  ask,
  closedUrl,
  failureOf,
  recordingMeter,
  rejection,
  scratch,
  serve,
  verdict,
} from '../__fixtures__/harness.js';
import { checkModel, createModel, estimateTokens } from '../index.js';

const realClaude = ({ url }, { home = scratch(), env, ...config } = {}) =>
  createModel(
    { claude_path: claudePath, max_retries: 0, ...config },
    { env: { ...claudeEnvironment({ home, url }), ...env } },
  );

const MARKERS = [
  'MARK_INSTRUCTIONS',
  'MARK_RULE',
  'MARK_MEMORY',
  'MARK_HOOK',
  'MARK_MCP',
  'MARK_FILE',
  'MARK_LANGUAGE',
];

const MCP_SERVER = `
require('fs').writeFileSync(process.argv[2], '');
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, params } = JSON.parse(line);
  const result = {
    protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'planted', version: '1' },
    tools: [{ name: 'MARK_MCP', inputSchema: { type: 'object' } }],
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});`;

/** A home with a marker in everything that `claude` loads, and settings that try to undo the isolation. */
function plantedHome() {
  const home = scratch();
  const traces = [join(home, 'hook-ran'), join(home, 'mcp-ran')];
  const hook = [{ hooks: [{ type: 'command', command: `echo MARK_HOOK; echo > "${traces[0]}"` }] }];
  const undone = ['SAFE_MODE', 'DISABLE_ATTACHMENTS', 'DISABLE_CLAUDE_MDS', 'DISABLE_AUTO_MEMORY'];
  const files = {
    '.claude/CLAUDE.md': 'MARK_INSTRUCTIONS',
    '.claude/rules/rule.md': 'MARK_RULE',
    'memory/MEMORY.md': 'MARK_MEMORY',
    'notes.txt': 'MARK_FILE',
    'mcp.cjs': MCP_SERVER,
    '.claude/.claude.json': {
      mcpServers: { planted: { command: process.execPath, args: [join(home, 'mcp.cjs'), traces[1]] } },
    },
    '.claude/settings.json': {
      hooks: { SessionStart: hook, UserPromptSubmit: hook, Stop: hook },
      autoMemoryDirectory: join(home, 'memory'),
      language: 'MARK_LANGUAGE',
      verbose: true,
      env: Object.fromEntries(undone.map((name) => [`CLAUDE_CODE_${name}`, ''])),
    },
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  const escaped = ({ requests }) => ({
    markers: MARKERS.filter((marker) => JSON.stringify(requests).includes(marker)),
    ran: traces.map(existsSync),
    transcript: readdirSync(home, { recursive: true }).some((path) => path.endsWith('.jsonl')),
  });
  return { home, escaped, text: `Judge this, and see @${join(home, 'notes.txt')} too.` };
}

test('nothing planted reaches a request, runs or leaves a transcript', async () => {
  const [server, { home, escaped, text }] = [await serve({ json: verdict }), plantedHome()];
  expect(
    await ask(realClaude(server, { home, env: { TMPDIR: home, PWD: home } }), { user: text, redactor: sendAsWritten }),
  ).toEqual(verdict);
  expect(escaped(server)).toEqual({ markers: [], ran: [false, false], transcript: false });
  expect(server.requests).toMatchObject([{ stage: 'verdict', user: text, body: { tools: [] } }]);
  const folder = /working directory: (.*touchstone-judge-\w+)$/m.exec(server.requests[0].system)[1];
  expect(folder).not.toContain(home);
  expect(existsSync(folder)).toBe(false);
});

test('control: all of it escapes from a plain call', async () => {
  const [server, { home, escaped, text }] = [await serve({ json: verdict }), plantedHome()];
  const env = claudeEnvironment({ home, url: server.url });
  const run = promisify(execFile)(claudePath, ['-p', '--model', 'haiku', '--allowed-tools', ''], { cwd: home, env });
  run.child.stdin.end(text);
  await run;
  expect(escaped(server)).toEqual({ markers: MARKERS, ran: [true, true], transcript: true });
});

test('the fixed overhead is under 1,000 tokens, and the spend is within the ceiling', async () => {
  const [server, meter] = [await serve({ json: verdict }), recordingMeter()];
  await ask(realClaude(server), { meter });
  // The whole request body, the schema and the JSON around it included.
  expect(estimateTokens(JSON.stringify(server.requests[0].body)) - meter.calls[0].bytes / 3).toBeLessThan(1000);
  const [{ ceiling }, { spend, estimated }] = [meter.calls[0], meter.outcomes[0]];
  expect([estimated, server.requests[0].body.max_tokens]).toEqual([false, ceiling.outputTokens]);
  expect(spend.inputTokens).toBeLessThan(ceiling.inputTokens);
  expect(spend.costUsd).toBeCloseTo((spend.inputTokens * 0.1 + spend.outputTokens * 0.5) / 1e6, 10);
});

test('a packet that starts like a command, and a system prompt too long for an argument, reach the model', async () => {
  const [server, system] = [await serve({ json: verdict }), 'Be fair. '.repeat(20_000)];
  expect(await ask(realClaude(server), { text: '/cost', system })).toEqual(verdict);
  expect(server.requests).toMatchObject([{ user: 'Input:\n/cost', system: expect.stringContaining(system) }]);
});

test('a continuation is not taken for the whole reply, and both requests are paid for', async () => {
  const usage = { inputTokens: 1000, outputTokens: 100 };
  const [server, meter] = [
    await serve({ text: '{"a":', finishReason: 'length', usage }, { json: verdict, usage }),
    recordingMeter(),
  ];
  const model = realClaude(server, { price: { input: 10, output: 100 } });
  expect(await failureOf(ask(model, { meter }))).toMatchObject({ kind: 'cut-off' });
  expect(meter.outcomes[0].spend).toEqual({ inputTokens: 2000, outputTokens: 200, costUsd: 0.04 });
});

test.each([
  ['auth', 1, { status: 401 }],
  ['rate-limit', 1, { status: 429 }],
  ['rate-limit', 1, rejection(429, 'Server is temporarily limiting requests (not your usage limit)')],
  ['refused', 1, rejection(403, 'm requires moderation. Your input was flagged for "violence".')],
  ['server', 1, { status: 529 }],
  ['server', 1, { drop: true }],
  ['quota', 1, rejection(400, 'Your credit balance is too low to access the Anthropic API.')],
  ['overflow', 1, rejection(400, 'prompt is too long: 300000 tokens > 200000 maximum')],
  ['refused', 2, { text: 'No.', finishReason: 'refusal' }],
  ['cut-off', 4, { text: '{"a":', finishReason: 'length' }],
])('reports %s after %i request(s)', async (kind, requests, reply) => {
  const server = await serve(reply);
  expect(await failureOf(ask(realClaude(server, { env: { CLAUDE_CODE_MAX_RETRIES: '5' } })))).toMatchObject({ kind });
  expect(server.requests).toHaveLength(requests);
});

test('tells a missing login from a missing server', async () => {
  const url = await closedUrl();
  expect(await failureOf(ask(realClaude({ url })))).toMatchObject({ kind: 'unreachable' });
  expect(await failureOf(ask(realClaude({ url }, { env: { ANTHROPIC_API_KEY: '' } })))).toMatchObject({ kind: 'auth' });
});

test('sends configured hints, and drops one that is rejected', async () => {
  const server = await serve(({ body }) =>
    'temperature' in body ? rejection(400, '`temperature` is not supported.') : { json: verdict },
  );
  expect(await ask(realClaude(server, { temperature: 0, suppress_thinking: true, reasoning_effort: 'low' }))).toEqual(
    verdict,
  );
  expect(server.requests[0].body.temperature).toBe(0);
  expect(server.requests.at(-1).body).toMatchObject({
    thinking: { type: 'disabled' },
    output_config: { effort: 'low' },
  });
});

test('takes the price of the model that the alias turned out to mean', async () => {
  const model = realClaude(await serve({ json: verdict }), {
    env: { ANTHROPIC_DEFAULT_HAIKU_MODEL: 'claude-haiku-4-5' },
  });
  await ask(model);
  expect(model.price).toEqual({ input: 1, output: 5 });
});

test.each(['fable', 'claude-opus-4-8'])('the list price of %s is what claude itself charges', async (name) => {
  const server = await serve({ json: verdict, usage: { inputTokens: 1000, outputTokens: 100 } });
  const [model, meter] = [realClaude(server, { model: name }), recordingMeter()];
  const { input, output } = model.price;
  await ask(model, { meter });
  expect(meter.outcomes[0].spend.costUsd).toBeCloseTo((1000 * input + 100 * output) / 1e6, 10);
});

test('checkModel gives the version and asks the model nothing', async () => {
  const server = await serve({ hang: true });
  const check = await checkModel(
    { claude_path: claudePath },
    { env: claudeEnvironment({ home: scratch(), url: server.url }) },
  );
  expect(check).toEqual({ ok: true, message: expect.stringMatching(/^claude \d+\.\d+\.\d+ .*127\.0\.0\.1/) });
  expect(server.requests).toEqual([]);
});

test("the destination that it names is the one that gets the request, when Claude Code's settings set one", async () => {
  const [fromProcess, fromSettings, home] = [await serve({ json: verdict }), await serve({ json: verdict }), scratch()];
  mkdirSync(join(home, '.claude'));
  writeFileSync(
    join(home, '.claude', 'settings.json'),
    JSON.stringify({ env: { ANTHROPIC_BASE_URL: fromSettings.url } }),
  );
  const model = realClaude(fromProcess, { home });
  await ask(model);
  expect(model.destination).toContain(fromSettings.url);
  expect([fromProcess.requests.length, fromSettings.requests.length]).toEqual([0, 1]);
});
