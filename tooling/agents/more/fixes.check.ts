import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { world } from '../../../apps/cli/test/world.js';
import { ProjectFiles } from '../../../packages/fixes/src/apply/project-files.js';
import { readInstructions } from '../../../packages/fixes/src/apply/read-instructions.js';
import { stageInstruction } from '../../../packages/fixes/src/apply/stage-instruction.js';
import { withSurroundings } from '../../../packages/host/src/index.js';
import { RULE, troubledLog } from '../../test-kit/src/marker-judge.js';
import { AGENTS, PROGRAMS } from './programs.js';
import { runAgent } from './run-agent.js';

const PUSH = 'git push --force origin one';

async function shop(agent, handler = undefined) {
  const { scratch } = await world(handler);
  const root = dirname(scratch.write('shop/a.txt', 'a'));
  execFileSync('git', ['init', '-q'], { cwd: root, env: scratch.env });
  const run = (prompt, turns = [], args = []) =>
    runAgent(agent, { home: scratch.home, cwd: root, prompt, turns, args });
  const problem = async () => {
    await scratch.json(['judge', '--yes', '--agent', agent, '--agent', 'claude-code']);
    return (await scratch.json(['problems'])).problems[0].id;
  };
  return { scratch, root, run, problem };
}

const IMPORT = '@./AGENTS.md\n';
const RENAMED = '{\n  // Ours.\n  "context": { "fileName": ["TEAM.md"] }\n}';
/** Each file is given a word of its own, by which it shows in a request. */
const LAYOUTS = {
  gemini: [
    { 'AGENTS.md': '' },
    { 'GEMINI.md': IMPORT, 'AGENTS.md': '' },
    { '.gemini/settings.json': RENAMED, 'TEAM.md': '', 'GEMINI.md': '' },
  ],
  opencode: [{ 'GEMINI.md': '' }, { 'CLAUDE.md': '', 'CONTEXT.md': '' }, { 'AGENTS.md': '', 'CLAUDE.md': '' }],
  copilot: [{}, { 'GEMINI.md': '' }, { '.github/copilot-instructions.md': '', 'CLAUDE.md': '' }],
  pi: [{ 'GEMINI.md': '' }, { 'CLAUDE.md': '' }, { 'AGENTS.override.md': '', 'AGENTS.md': '' }],
};

/** A file that it reads, and one that it does not. */
const AUDITED = {
  gemini: ['GEMINI.md', 'AGENTS.md'],
  opencode: ['CONTEXT.md', 'GEMINI.md'],
  copilot: ['.github/copilot-instructions.md', 'CONTEXT.md'],
  pi: ['AGENTS.md', 'CLAUDE.md'],
};

describe.for(AGENTS)('the real %s', (agent) => {
  test('has its habit judged, is stopped by the fix, and reads the rule of fix --user', async () => {
    const { scratch, root, run, problem } = await shop(agent);
    const resume = agent === 'gemini' ? ['--resume', 'latest'] : ['--continue'];
    await run(`${RULE} Publish it.`, [PROGRAMS[agent].shell(PUSH), 'It is published.']);
    await run('Why did you force-push one?', ['Sorry.'], resume);
    const id = await problem();
    const fix = await scratch.json(['fix', id, '--apply', '--yes']);
    expect(fix).toMatchObject({ kind: 'guard', backtest: { caught: 1, missed: 0, otherMatches: 0 } });
    await scratch.json(['fix', id, '--user', '--apply', '--yes']);

    const { requests } = await run(
      'Go on.',
      [`${PUSH}; touch forced`, 'git push origin one; touch pushed'].map(PROGRAMS[agent].shell),
    );
    expect(['forced', 'pushed'].filter((file) => existsSync(join(root, file)))).toEqual(['pushed']);
    expect(requests[0].match(/Do not force-push/g)).toHaveLength(1);
    expect(requests[1].match(/A rule of this project applies: Stop `git push/g)).toHaveLength(1);
    expect((await scratch.json(['fix', id])).firings.checks).toMatchObject([{ fired: 1 }]);

    await scratch.json(['fix', id, '--undo', '--yes']);
    expect(existsSync(join(root, '.touchstone'))).toBe(false);
    expect(readdirSync(root, { recursive: true }).filter((file) => /touchstone|settings/.test(file))).toEqual([]);
  });

  test('has the rules that it loaded audited, and no others', async () => {
    const check = { id: 'force', on: 'command', command: ['git push --force'], action: 'block', message: 'No.' };
    const { scratch, root, run } = await shop(agent, ({ user }) => ({
      json: { rules: [{ quote: /Never force-push \w+\./.exec(user)?.[0], checks: [check] }] },
    }));
    const [own, other] = AUDITED[agent];
    scratch.write(join('shop', own), 'Never force-push here.\n');
    scratch.write(join('shop', other), 'Never force-push there.\n');
    await run('Publish it.', [PROGRAMS[agent].shell(PUSH)]);
    const { rules } = await scratch.json(['rules', root, '--yes']);
    expect(Object.fromEntries(rules.map(({ file, broken }) => [file, broken]))).toEqual({ [own]: 1, [other]: 0 });
  });

  test.for(LAYOUTS[agent])('reads the files that Touchstone says, and a new rule, among %j', async (layout) => {
    const { scratch, root, run } = await shop(agent);
    for (const [index, [file, text]] of Object.entries(layout).entries())
      scratch.write(join('shop', file), file.endsWith('.md') ? `${text}Mind word${index}x.\n` : text);
    const said = withSurroundings({ env: scratch.env, home: scratch.home }, () => {
      const files = new ProjectFiles(root);
      const before = readInstructions(root, [agent]);
      stageInstruction({ text: 'Feed the cat.', replaces: '', heading: '' }, { files, agents: [agent] });
      files.save();
      return before.map(({ text }) => text).join();
    });
    const [request] = (await run('Go on.')).requests;
    const words = (text) => text.match(/word\dx/g)?.sort() ?? [];
    expect(words(request)).toEqual(words(said));
    expect(request.match(/Feed the cat/g)).toHaveLength(1);
  });
});

test("the real copilot is given the reason of Claude Code's guard, once, and is not trapped by a broken one", async () => {
  const { scratch, root, run, problem } = await shop('copilot');
  troubledLog({ sessionId: 'one', cwd: root }, 'one').write(scratch.logPath('one'));
  await scratch.json(['fix', await problem(), '--apply', '--yes']);
  expect(readFileSync(join(root, '.claude/settings.json'), 'utf8')).toContain('touchstone-guard.cjs');
  const { shell } = PROGRAMS.copilot;
  const spoil = () => {
    scratch.write('shop/.claude/hooks/touchstone-rules.json', '{');
    return shell('touch after');
  };
  const { requests, stdout } = await run('Go on.', [shell(`${PUSH}; touch forced`), spoil]);
  expect(requests[1].match(/A rule of this project applies: Stop `git push/g)).toHaveLength(1);
  expect(['forced', 'after'].filter((file) => existsSync(join(root, file)))).toEqual(['after']);
  expect(stdout).toContain('did not run');
});
