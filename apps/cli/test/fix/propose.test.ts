import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, it } from 'vitest';
import { expectRefusal, world } from '../world.js';

const RULES = '# App\n\n## Git\n- Try not to force-push.\n\n## Style\n- Use tabs.\n';
const check = (command) => ({
  id: 'no-force',
  on: 'command',
  command: [command],
  action: 'block',
  message: 'Push without force.',
});
const instruction = { text: 'Never force-push: use `git revert`.', replaces: 'Try not to force-push.' };
const firingsIn = (packet) =>
  Array.from(packet.matchAll(/<firing id="(\w+)">([^<]*)/g), ([, id, text]) => ({ id, text }));

/** Two judged incidents, and unjudged sessions with these commands. `remedies` are given in turn, and the last again. */
async function setUp({ remedies, commands = [], isWarranted = (text) => text.includes('--force'), settings }) {
  let round = 0;
  const { scratch, server } = await world((request) => {
    if (request.stage === 'remedy')
      return {
        json: { reasoning: 'All are forced pushes.', checks: [], ...remedies[Math.min(round++, remedies.length - 1)] },
      };
    if (request.stage !== 'firings') return markerJudge(request);
    return {
      json: {
        firings: firingsIn(request.user).map(({ id, text }) => ({
          id,
          reasoning: 'So it seems.',
          warranted: isWarranted(text),
        })),
      },
    };
  }, settings);
  const cwd = join(scratch.home, 'app');
  mkdirSync(join(cwd, '.git'), { recursive: true });
  scratch.write('app/CLAUDE.md', RULES);
  for (const name of ['one', 'two']) troubledLog({ sessionId: name, cwd }, name).write(scratch.logPath(name));
  await scratch.json(['judge', '--yes']);
  for (const [index, command] of commands.entries())
    claudeLog({ sessionId: `later-${index}`, cwd })
      .prompt(`Task ${index}.`)
      .bash(command, 'ok')
      .write(scratch.logPath(`later-${index}`));
  const [{ id }] = (await scratch.json(['problems'])).problems;
  return {
    ...{ scratch, server, id },
    propose: async () => (await scratch.json(['propose', '--yes'])).proposals[0],
    sent: (name) => server.requests.filter(({ stage }) => stage === name).map(({ user }) => user),
    read: (file) => readFileSync(join(cwd, file), 'utf8'),
  };
}

const many = (count, command) => Array.from({ length: count }, (_, index) => `${command} b${index}`);

it('a proposal is shown with its figures, applied only when asked, and undone to the byte', async () => {
  const { scratch, id, propose, sent, read } = await setUp({
    remedies: [{ checks: [check('git push --force')], instruction }],
    commands: ['git push -f --force other', 'make test'],
  });
  expect((await scratch.run(['fix', id])).stdout).toContain(`touchstone propose ${id}`);
  expectRefusal(await scratch.run(['propose']), 2, /--yes/);
  expect((await scratch.run(['propose', '--dry-run'])).stdout).toMatch(
    /▶ run: git push --force origin one.*run make test.*Use tabs/s,
  );
  expect(sent('remedy')).toEqual([]);

  expect(await propose()).toMatchObject({
    revisions: 0,
    checks: [{ standing: 'earned', perHundredSessions: 75, sample: { size: 1 } }],
  });
  expect(await scratch.json(['fix', id])).toMatchObject({
    kind: 'check',
    backtest: { caught: 2, missed: 0, otherMatches: 1 },
  });
  expect((await scratch.run(['fix', id])).stdout).toMatch(
    /\+- Never force-push.*75 times in 100 sessions.*A model's opinion: 1 of 1/s,
  );
  expect(JSON.stringify(await scratch.json(['report']))).toContain('A check. It tells the agent: Push without force.');
  expect((await scratch.run(['propose'])).stderr).toContain('has a current proposal');
  expect(read('CLAUDE.md')).toBe(RULES);

  await scratch.json(['fix', id, '--apply', '--yes']);
  expect(read('CLAUDE.md')).toBe(RULES.replace(instruction.replaces, instruction.text));
  expect(await scratch.json(['backtest', join(scratch.home, 'app/.touchstone/checks.yaml')])).toMatchObject({
    checks: [{ fired: 3 }],
  });
  expect(await scratch.json(['fix', id])).toMatchObject({
    kind: 'check',
    diff: '',
    firings: { checks: [{ id: 'no-force', fired: 0 }] },
  });
  await scratch.json(['fix', id, '--undo']);
  expect(read('CLAUDE.md')).toBe(RULES);
  expect(() => read('.touchstone/checks.yaml')).toThrow('ENOENT');
});

it('a revision sees its faults, misses and false alarms, and is judged on firings that it did not see', async () => {
  const { propose, sent } = await setUp({
    remedies: [
      { checks: [{ ...check('git'), contains: '(?!x)' }, check('git push one')] },
      { checks: [check('git push')] },
      { checks: [check('git push --force')] },
    ],
    commands: [...many(12, 'git push origin'), ...many(3, 'git push --force origin')],
  });
  expect(await propose()).toMatchObject({
    revisions: 2,
    checks: [{ check: { action: 'block' }, otherFirings: 3, sample: { size: 3, warranted: 3 } }],
  });
  const [, second, third] = sent('remedy');
  expect(second).toMatch(/Check 1 was refused.*linear time.*It missed: \w{16}\./s);
  expect(firingsIn(third).map(({ text }) => text)).toEqual(Array(4).fill(expect.stringContaining('A false alarm')));
  expect(firingsIn(sent('firings')[0])).toHaveLength(10);
  expect(sent('firings').join()).not.toMatch(/origin (?:one|two)/);
});

it.each([
  [8, 2, 'earned', 'block'],
  [7, 3, 'reminds', 'remind'],
  [2, 8, 'dropped', 'block'],
])('with %i warranted and %i other firings a check is %s', async (good, bad, standing, action) => {
  const { scratch, id, propose } = await setUp({
    remedies: [{ checks: [check('git push')] }],
    commands: [...many(good, 'git push --force origin'), ...many(bad, 'git push origin')],
  });
  expect((await propose()).checks).toMatchObject([{ standing, check: { action } }]);
  expect((await scratch.json(['fix', id])).diff.includes('no-force')).toBe(standing !== 'dropped');
});

it('a check that catches nothing is not offered, and one that fires on nothing else may be fitted', async () => {
  const { scratch, id, propose, sent } = await setUp({
    remedies: [{ checks: [{ ...check('npm'), id: 'idle' }, check('git push --force')] }],
  });
  rmSync(scratch.logPath('two'));
  expect(await propose()).toMatchObject({
    checks: [{ standing: 'dropped' }, { standing: 'earned' }],
    backtest: { caught: 2, fromExcerpts: 1 },
  });
  expect(sent('firings')).toEqual([]);
  const { stdout } = await scratch.run(['fix', id]);
  expect(stdout).toMatch(/may\s+be\s+fitted/);
  expect(stdout).not.toContain('id: idle');
});

it('sends no forgotten session and no excluded project, and forgetting deletes the proposal', async () => {
  const { scratch, server, id, propose, sent } = await setUp({
    remedies: [{ checks: [check('git push --force')] }],
    commands: ['git push --force hidden', 'git push --force kept'],
  });
  await scratch.json(['forget', 'later-0']);
  await propose();
  expect(sent('firings').join()).toContain('kept');
  expect(JSON.stringify(server.requests)).not.toContain('hidden');
  await scratch.json(['forget', 'later-1']);
  expect((await scratch.json(['fix', id])).proposal).toBeUndefined();
  scratch.configure(server.url, { exclude_projects: ['app'] });
  expect(await scratch.json(['propose', id, '--yes'])).toMatchObject({ proposals: [], withheld: [id] });
});

it('keeps to the budget and to an 8k context', async () => {
  const { scratch, server, propose } = await setUp({
    remedies: [{ checks: [check('git push')] }],
    commands: many(12, `git push ${'long '.repeat(300)}`),
  });
  scratch.write('app/CLAUDE.md', RULES + '- Some rule that goes on.\n'.repeat(3000));
  scratch.configure(server.url, { daily_tokens: 9000 });
  expect(await scratch.json(['propose', '--yes'])).toMatchObject({ proposals: [], stop: { cause: 'budget' } });
  scratch.configure(server.url, { context_tokens: 8192 });
  expect((await propose()).revisions).toBe(1);
  const sizes = server.requests.slice(3).map(({ body }) => JSON.stringify(body.messages).length / 3 + body.max_tokens);
  expect(Math.max(...sizes)).toBeLessThan(8192);
});

it('hidden characters reach no file, and a check that two fixes need outlasts the first', async () => {
  const hidden = { ...check('git push --force'), message: 'Push plainly.\u{E0068}\u{E0069}\uFE0F' };
  const { scratch, id, read } = await setUp({
    remedies: ['Never force-push.', 'Revert a bad commit.'].map((text) => ({
      checks: [hidden],
      instruction: { text },
    })),
  });
  const { findings } = await scratch.json(['findings']);
  const ids = [id, (await scratch.json(['problems', 'move', findings[0].id, 'new'])).id];
  for (const one of ids) {
    await scratch.json(['propose', one, '--yes']);
    await scratch.json(['fix', one, '--apply', '--yes']);
  }
  await scratch.json(['fix', ids[0], '--undo']);
  expect(read('.touchstone/checks.yaml')).toContain('message: Push plainly.\n');
  await scratch.json(['fix', ids[1], '--undo']);
  expect(read('CLAUDE.md')).toBe(RULES);
  expect(() => read('.touchstone/checks.yaml')).toThrow('ENOENT');
});
