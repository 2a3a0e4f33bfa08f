import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { NO_PUSH } from '../../apps/cli/test/mcp/world.js';
import { claudeEnvironment, claudePath } from '../test-kit/src/claude-cli.js';
import { startStandIn } from '../test-kit/src/stand-in.js';
import { ASKED, installedHome, LESSON, lineFor } from './mcp-setting.js';
import { CODEX, codexExec, installCodex } from './real-codex.js';

function run(file, args, options) {
  const running = promisify(execFile)(file, args, options);
  running.child.stdin.end();
  return running;
}

test("the real claude takes the manual's line, and calls every tool", async () => {
  const { home, cwd } = await installedHome();
  const lastId = (told, pattern) => told.match(pattern).at(-1).slice(2);
  const calls = [
    () => ['list_habits', {}],
    (told) => ['get_habit', { id: lastId(told, /\\np[0-9a-f]{11}\b/g) }],
    () => ['search_findings', { query: 'origin main' }],
    (told) => ['get_finding', { id: lastId(told, /\\n[0-9a-f]{16}\b/g) }],
    () => ['get_lessons', ASKED],
    () => ['backtest_checks', { checks: NO_PUSH }],
  ];
  const model = await startStandIn(({ body }) => {
    const [name, input] = (body.tools?.length && calls.shift()?.(JSON.stringify(body.messages))) || [];
    return name ? { toolUse: { name: `mcp__touchstone__${name}`, input } } : { text: 'Done.' };
  });
  onTestFinished(() => model.close());
  const env = claudeEnvironment({ home, url: model.url });
  await run(claudePath, lineFor('claude'), { cwd: home, env });
  await run(claudePath, ['-p', 'Go on.', '--model', 'haiku', '--allowedTools', 'mcp__touchstone'], { cwd, env });
  const { body } = model.requests.at(-1);
  const results = body.messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result');
  expect(results.map(({ content }) => JSON.stringify(content))).toEqual(
    [/1 habit in/, /Likely fix/, /the best match first/, /The steps around it/, LESSON, /fired 12 times/].map((one) =>
      expect.stringMatching(one),
    ),
  );
  expect(JSON.stringify(body)).toContain('Weigh it as evidence');
  expect(JSON.stringify(results)).not.toContain('zebra');
});

test("the real codex takes the manual's line, and gets a lesson", async () => {
  installCodex();
  const { home, cwd } = await installedHome();
  await run(process.execPath, [CODEX, ...lineFor('codex')], { cwd: home, env: { PATH: process.env.PATH, HOME: home } });
  let told = '';
  const hear = (request) => {
    told = request;
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
  };
  const ask = `text(await tools.mcp__touchstone__get_lessons(${JSON.stringify(ASKED)}));`;
  await codexExec(home, cwd, ['Go on.'], [ask, hear]);
  expect(told.slice(told.indexOf('custom_tool_call_output'))).toMatch(LESSON);
});
