import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, test } from 'vitest';
import { CHECKS, checkedProject } from '../../../apps/cli/test/checks-project.js';
import { AGENTS, PROGRAMS } from './programs.js';
import { runAgent } from './run-agent.js';

const FILE = '.touchstone/checks.yaml';
const MORE = `${CHECKS}  - { id: last, on: stop, contains: bye, action: remind, message: Wave too. }
  - { id: secret, on: read, path: hidden.txt, message: Keep out. }
  - { id: todo, on: edit, path: '*.go', contains: TODO, message: Finish it. }
`;

async function project(agent, installed = [agent]) {
  const made = await checkedProject(MORE, installed);
  const { scratch, root } = made;
  const run = (turns, more = {}) =>
    runAgent(agent, { home: scratch.home, cwd: root, prompt: 'Go on.', turns, ...more });
  return { ...made, run };
}

const SET_UPS = [
  ...AGENTS.map((agent) => [agent, [agent]]),
  ['copilot', ['claude-code']],
  ['copilot', ['claude-code', 'copilot']],
];

describe.for(SET_UPS)('the real %s, with the hooks of %j,', ([agent, installed]) => {
  const { shell, read, write, edit } = PROGRAMS[agent];

  test('is blocked with the message, once, runs the command, and goes through', async () => {
    const { scratch, root, has, run, ...files } = await project(agent, installed);
    files.write('hidden.txt', 'The password.');
    const { requests } = await run([
      write(join(root, 'a.go'), 'one'),
      read(join(root, 'hidden.txt')),
      edit(join(root, 'a.go'), 'one', 'TODO'),
      ...['sh test.sh', 'touch shipped early', `rm ${FILE}`, 'touch mended noted', 'sh test.sh', 'touch shipped'].map(
        shell,
      ),
      'Done.',
      shell('sh lint.sh'),
      'Done. Bye.',
      'Bye again.',
    ]);
    expect(['early', 'noted', 'shipped', FILE].filter(has)).toEqual(['noted', 'shipped', FILE]);
    expect(files.read('a.go')).toBe('one');
    expect(requests).toHaveLength(13);
    expect(requests.at(-1).match(/Check \w+: [\w ]+|for the person to decide|The password/g)).toEqual([
      'Check secret: Keep out',
      'Check todo: Finish it',
      'Check tested: Test before you ship',
      'for the person to decide',
      'Check gentle: Mind the notes',
      'Check claim: Lint before you stop',
      'Check last: Wave too',
    ]);
    // What a check said is not taken for the person's words.
    expect((await scratch.json(['scan'])).sessions).toMatchObject([{ agent, prompts: 1 }]);
  });

  test('hands over after three blocks, and goes on with a warning when the hook fails', async () => {
    const { root, has, run, write: save } = await project(agent, installed);
    const spoil = (then, command) => () => {
      then();
      return shell(command);
    };
    const { stdout, stderr } = await run([
      ...[1, 2, 3, 4].map((n) => shell(`git push remote${n}`)),
      spoil(() => save(FILE, 'checks: [{ id: x }]'), 'touch first'),
      spoil(() => rmSync(join(root, '.touchstone/checks-hook.cjs')), 'touch second'),
    ]);
    expect(['first', 'second'].filter(has)).toEqual(['first', 'second']);
    const shown = (stdout + stderr).replace(/\s+/g, ' ');
    expect(shown).toMatch(/three times running/);
    expect(shown).toMatch(/nothing was stopped: .*checks\.yaml:1/);
    expect(shown).toMatch(/they need node|Cannot find module|Hook\(s\).*failed/);
  });
});

const SUBAGENTS = {
  gemini: [
    { tool: 'invoke_agent', input: { agent_name: 'generalist', prompt: 'Test.' } },
    { tool: 'complete_task', input: { result: { response: 'Done.' } } },
  ],
  opencode: [{ tool: 'task', input: { subagent_type: 'general', description: 'Test', prompt: 'Test.' } }, 'Done.'],
  copilot: [
    { tool: 'task', input: { agent_type: 'general-purpose', name: 'a', description: 'Test', prompt: 'Test.' } },
    'Done.',
  ],
};

test.for(Object.keys(SUBAGENTS))("in the real %s, a subagent's calls are its session's", async (agent) => {
  const { has, run } = await project(agent);
  const { shell } = PROGRAMS[agent];
  const [start, end] = SUBAGENTS[agent];
  const inner = ['touch shipped early', 'sh test.sh'].map(shell);
  const { requests } = await run([shell('touch a.go mended'), start, ...inner, end, shell('touch shipped'), 'Over.']);
  expect(['early', 'shipped'].filter(has)).toEqual(['shipped']);
  expect(requests.join()).not.toContain('Lint before');
});

test('a command that copilot waits for in several calls counts once it has ended well', async () => {
  const { has, run, write } = await project('copilot');
  const { shell } = PROGRAMS.copilot;
  // Copilot waits for 30 seconds.
  write('test.sh', 'if test -f mended; then sleep 5; else sleep 35; false; fi');
  const slow = (shellId, mode) => [
    { tool: 'bash', input: { command: 'sh test.sh', description: 'Test.', shellId, mode } },
    shell('touch shipped early'),
    { tool: 'read_bash', input: { shellId, delay: 20 } },
  ];
  await run([
    shell('touch a.go'),
    ...slow('a', 'sync'),
    shell('touch shipped early'),
    shell('touch mended'),
    ...slow('b', 'async'),
    shell('touch shipped'),
    'Over.',
  ]);
  expect(['early', 'shipped'].filter(has)).toEqual(['shipped']);
});

test('the real pi puts the question to the person', async () => {
  const { has, run, write } = await project('pi');
  write(FILE, 'checks: [{ id: sure, on: command, command: touch, action: ask, message: Are you sure? }]');
  const asked = [];
  const drive = ({ stdin, stdout }) => {
    const say = (record) => stdin.write(`${JSON.stringify(record)}\n`);
    say({ type: 'prompt', message: 'Go on.' });
    createInterface({ input: stdout }).on('line', (line) => {
      const { type, method, id, message } = JSON.parse(line);
      if (method === 'confirm') say({ type: 'extension_ui_response', id, confirmed: asked.push(message) === 2 });
      if (type === 'agent_settled') stdin.end();
    });
  };
  await run(['touch no', 'touch yes'].map(PROGRAMS.pi.shell), { prompt: undefined, args: ['--mode', 'rpc'], drive });
  expect(asked).toEqual(Array(2).fill('Check sure: Are you sure?'));
  expect(['no', 'yes'].filter(has)).toEqual(['yes']);
});
