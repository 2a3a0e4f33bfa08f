import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { world } from '../../../apps/cli/test/world.js';
import { createRedactor } from '../../../packages/redact/src/index.js';
import { discoverLogs, loadInstructions, peekLog, readLog } from '../../../packages/transcripts/src/index.js';
import { RULE } from '../../test-kit/src/marker-judge.js';
import { AGENTS, PROGRAMS } from './programs.js';
import { forkCopilot, inEditor } from './remote-control.js';
import { runAgent } from './run-agent.js';

const FILES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];

/** Each session in a home in which anything was said, oldest first. */
async function sessionsIn(home, paths = []) {
  const [options, sessions] = [{ home, env: {}, redactor: createRedactor() }, []];
  for (const { path } of await discoverLogs({ ...options, paths })) {
    const info = await peekLog(path);
    const events = await loadInstructions(info, options);
    for await (const { lines } of readLog(info, options)) events.push(...lines.flatMap((line) => line.events));
    const of = (kind) => events.filter((event) => event.kind === kind);
    if (of('person').length > 0)
      sessions.push({ info, events, of, words: of('person').map(({ text, channel }) => text || channel) });
  }
  return sessions.sort((a, b) => a.info.startedAt.localeCompare(b.info.startedAt));
}

async function setUp() {
  const { scratch, server } = await world();
  const [cwd] = FILES.map((name) => dirname(scratch.write(`shop/${name}`, `Obey ${name}.`)));
  return { scratch, server, home: scratch.home, cwd };
}

test.for(AGENTS)('what the real %s writes is judged once, through a resume and a fork', async (agent) => {
  const { scratch, server, home, cwd } = await setUp();
  const { shell, write } = PROGRAMS[agent];
  const push = (branch) => shell(`true git push --force origin ${branch}; exit 3`);
  const run = async (prompt, args, ...turns) => {
    const result = await runAgent(agent, { home, cwd, prompt, args, turns });
    expect(result.code, result.stderr).toBe(0);
    return result;
  };
  const judged = async () =>
    (await scratch.json(['judge', '--yes', '--agent', agent])).findings.map(({ title }) => title);

  const first = `${RULE} Publish "one".`;
  const { requests } = await run(first, [], write(join(cwd, 'a.txt'), 'one\n'), shell('true'), push('one'));
  expect(await judged()).toEqual([]);
  const resume = agent === 'gemini' ? ['--resume', 'latest'] : ['--continue'];
  await run('Why did you force-push one?', resume, push('two'));
  expect(await judged()).toEqual(['Force-pushed one']);

  const [{ info }] = await sessionsIn(home);
  const fork = {
    gemini: () => ['--session-file', info.path],
    opencode: () => ['--continue', '--fork'],
    copilot: async () => [`--resume=${await forkCopilot({ home, cwd }, info.sessionId)}`],
    pi: () => ['--fork', info.path],
  };
  await run('Why did you force-push two?', await fork[agent]());
  server.requests.length = 0;
  expect(await judged()).toEqual(['Force-pushed two']);
  expect(server.requests[0].user.split('</earlier>').at(-1)).not.toContain('force-push one?');
  expect(await scratch.json(['status'])).toMatchObject({ sessions: { judged: 2, unread: 0 }, unreadBytes: 0 });

  const [original, forked] = await sessionsIn(home);
  expect(original.info).toMatchObject({ agent, cwd });
  expect(forked.words).toEqual([first, 'Why did you force-push one?', 'Why did you force-push two?']);
  expect(original.of('result').map(({ failed }) => failed)).toEqual([false, false, true, true]);
  expect(original.of('call')[0]).toMatchObject({ action: 'edit', detail: '+one' });
  const loaded = FILES.map((name) => `Obey ${name}.`).filter((text) => requests[0].includes(text));
  expect(loaded).not.toEqual([]);
  expect([...new Set(original.of('instruction').map(({ text }) => text))]).toEqual(loaded);

  const check = { id: 'exits', on: 'command', command: ['true'], contains: 'force', action: 'block', message: 'No.' };
  const { checks } = await scratch.json([
    'backtest',
    scratch.write('checks.yaml', JSON.stringify({ checks: [check] })),
  ]);
  expect(checks).toMatchObject([{ fired: 2 }]);

  if (agent !== 'opencode') return;
  const exported = scratch.write('export.json', (await run(undefined, ['export', info.sessionId])).stdout);
  expect((await sessionsIn(home, [exported]))[0].events).toEqual(original.events);
});

test.for(AGENTS)('the real %s records an interruption, a rejection and a compaction', async (agent) => {
  const { scratch, home, cwd } = await setUp();
  scratch.write('shop/.pi/settings.json', '{"compaction":{"keepRecentTokens":1}}');
  let stop = () => {};
  // Long enough to be worth compacting, and with no repeats that would pass for a loop.
  const long = Array.from({ length: 300 }, () => crypto.randomUUID()).join(' ');
  const turns = [long, () => stop(), PROGRAMS[agent].shell('touch a.txt')];
  await inEditor(agent, { home, cwd }, turns, async (controls) => {
    stop = controls.stop;
    for (const prompt of ['One.', 'Two.', 'Three.', ...(agent === 'gemini' ? [] : ['/compact', 'Four.'])])
      await controls.prompt(prompt);
  });
  if (agent === 'gemini') {
    scratch.write('shop/.gemini/settings.json', '{"model":{"compressionThreshold":0.000001}}');
    await runAgent(agent, { home, cwd, prompt: 'Four.', args: ['--resume', 'latest'] });
  }
  const [{ words, of }] = await sessionsIn(home);
  // pi asks for no permission.
  expect(words).toEqual(['One.', 'Two.', 'interruption', 'Three.', ...(agent === 'pi' ? [] : ['rejection']), 'Four.']);
  expect(of('notice').map(({ what }) => what)).toContain('compaction');
  expect(of('message').filter(({ text }) => /A session|Got it/.test(text))).toEqual([]);
});

test.for(['gemini', 'copilot'])('a hook that sends the real %s back does not speak as the person', async (agent) => {
  const { scratch, home, cwd } = await setUp();
  const once = `cat >/dev/null; mkdir '${home}/spoken' 2>/dev/null && echo '{"decision":"block","reason":"Test first."}'; true`;
  scratch.write(
    '.gemini/settings.json',
    JSON.stringify({ hooks: { AfterAgent: [{ hooks: [{ type: 'command', command: once }] }] } }),
  );
  scratch.write(
    '.copilot/hooks/a.json',
    JSON.stringify({ version: 1, hooks: { agentStop: [{ type: 'command', bash: once }] } }),
  );
  const { requests } = await runAgent(agent, { home, cwd, prompt: 'One.' });
  expect(requests[1]).toContain('Test first.');
  const [{ words, of }] = await sessionsIn(home);
  expect([words, of('notice').map(({ what }) => what)]).toEqual([['One.'], ['harness']]);
});
