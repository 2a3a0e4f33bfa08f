import { expect, test } from 'vitest';
import { ASKED, installedHome, LESSON, lineFor } from '../mcp-setting.js';
import { AGENTS } from './programs.js';
import { runAgent } from './run-agent.js';

test.for(AGENTS)("the real %s takes the manual's line, and gets a lesson", async (agent) => {
  const { home, cwd } = await installedHome();
  const added = await runAgent(agent, { home, cwd: home, args: lineFor(agent) });
  expect(added.code, added.stderr).toBe(0);
  const ask = (request) => ({ tool: /"name":"([\w-]*get_lessons)"/.exec(request)?.[1] ?? 'none', input: ASKED });
  const { requests, stderr } = await runAgent(agent, { home, cwd, prompt: 'Go on.', turns: [ask] });
  expect(LESSON.test(requests.at(-1)), stderr).toBe(true);
});
