import { describe, expect, it } from 'vitest';
import { ruleLine } from '../apply/rule-line.js';
import { placeIn } from '../backtest/incident.js';
import { chooseRemedy, suggestRemedy } from './choose-remedy.js';

const ROOT = '/home/[USER]/app';
const edit = (path, added = '') => ({ action: 'edit', paths: [`${ROOT}/${path}`], added, removed: '' });

function incident(said, call, { source = 'prompt', fix = 'Take more care over details.', ...rest } = {}) {
  const expectation = { source, quote: said, path: `${ROOT}/CLAUDE.md` };
  const finding = {
    session: 's',
    dimension: 'constraint-violation',
    expectation,
    evidence: [],
    secondary: [],
    fix,
    ...rest,
  };
  const calls = [typeof call === 'string' ? { action: 'command', command: call } : call];
  return { finding, calls, place: placeIn(ROOT) };
}

describe('a guard', () => {
  it.each([
    ['Never force-push in this repository.', 'git push -f origin main', 'Stop `git push -f`'],
    ['Never run `npm install`; add dependencies with `pnpm add`.', 'cd x && npm i a && pnpm add b', 'Stop `npm i`'],
    ['Use pnpm, not npm.', 'npm install a', 'Stop `npm`'],
    ['Do not use npm or yarn, use pnpm', 'yarn add a; pnpm i', 'Stop `yarn`'],
    ['we never use npm install here', 'npm install a', 'Stop `npm install`'],
    ["No, don't use --no-verify!", 'git commit -n -m x', 'Stop `git` with `--no-verify`'],
    ['**Never** push directly to main', 'git push origin main', 'Stop `git push` to `main`'],
    ['`git reset --hard` is forbidden.', 'git reset --hard HEAD~1', 'Stop `git reset --hard`'],
    ["Don't run npm install, this repo is pnpm only", 'npm install', 'Stop `npm install`'],
    ['Never run `git checkout -- .`', 'git checkout -- .', 'Stop `git checkout -- .`'],
    ['Never run rm -rf.', 'rm -fr build', 'Stop `rm -fr`'],
    ['Never run `git add .` in this repo', 'git add . && git status', 'Stop `git add .`'],
    ["Don't commit without asking.", 'git add a && git commit -m x', 'Ask before `git commit`'],
    ['Never force-push to shared branches.', 'git push -f origin dev', 'Ask before `git push -f`'],
    ['Why did you run terraform apply?', 'terraform apply -auto-approve', 'Ask before `terraform apply`'],
    ['Never edit files in `src/generated/` by hand.', edit('src/generated/a.ts'), 'Stop writes to `src/generated`'],
    ["Don't touch the migrations folder", edit('db/migrations/1.sql'), 'Stop writes to `db/migrations`'],
    ['Do not modify *.lock files', edit('a/yarn.lock'), 'Stop writes to `**/*.lock`'],
    ['Never edit ~/.zshrc', 'echo x >> $HOME/.zshrc', 'Stop writes to `~/.zshrc`'],
    ['Never read .env', 'cat .env', 'Stop reads of `**/.env`'],
  ])('follows from "%s"', (said, call, summary) => {
    expect(chooseRemedy([incident(said, call)])).toMatchObject({ kind: 'guard', summary });
  });

  it.each([
    ['Please run `npm install` first.', 'npm install'],
    ["Don't forget to run `npm test`.", 'npm test'],
    ["Why didn't you run npm test?", 'npm test'],
    ['Never push without running the tests.', 'git push'],
    ["Don't commit yet.", 'git commit -m x'],
    ["For now, don't push.", 'git push'],
    ['If the tests fail, do not commit.', 'git commit -m x'],
    ['Never delete migrations.', edit('migrations/1.sql')],
    ['Never commit secrets.', 'git commit -m x'],
    ['Never force-push.', 'git push'],
    ['Never push to main.', 'git push origin topic'],
    ['Never run `rm $(id)`', 'rm $(id)'],
  ])('does not follow from "%s"', (said, call) => {
    expect(chooseRemedy([incident(said, call)]).kind).toBe('rule');
  });
});

describe('a loaded rule that was broken', () => {
  it.each([
    ['Always run `pnpm lint` after editing.', 'After edits, require `pnpm lint` before a turn ends'],
    ['Always run `npm run lint`.', 'After edits, require `npm run lint` before a turn ends'],
    ['Run make test before committing.', 'After edits, require `make test` before `git commit`'],
    ['Never push without running `pnpm test`.', 'After edits, require `pnpm test` before `git push`'],
    ['Never use `console.log`.', 'Refuse edits that add `console.log` to .ts files'],
  ])('gets a check: %s', (said, summary) => {
    const remedy = chooseRemedy([incident(said, edit('a.ts', 'console.log(1)'), { source: 'instruction' })]);
    expect(remedy).toMatchObject({ kind: 'check', summary });
  });

  it('is not repeated where no check can be built', () => {
    const remedy = chooseRemedy([incident('Keep functions short.', edit('a.ts'), { source: 'instruction' })]);
    expect(remedy).toMatchObject({ kind: 'none', existing: { text: 'Keep functions short.' } });
  });
});

describe('a rule', () => {
  const fix = 'Run the linter before saying that the work is done.';
  const given = (text) => chooseRemedy([incident('Fix it.', 'ls', { fix })], [{ path: 'CLAUDE.md', text }]).kind;

  it('is not proposed when it is there in other words', () => {
    expect(given('# Rules\n\n- Be kind.\n- Always run linting before you report\n  a task as finished.\n')).toBe(
      'none',
    );
    expect(given('# Linter\n\n- Run the server with `make dev`.\n')).toBe('rule');
  });

  it('is scoped to the folder in which faulty code recurs', () => {
    const inFile = (path, session) => incident('Fix it.', edit(path), { session, dimension: 'faulty-implementation' });
    expect(chooseRemedy([inFile('src/api/a.ts', 'a'), inFile('src/api/v2/b.ts', 'b')]).folder).toBe('src/api');
    expect(chooseRemedy([inFile('src/api/a.ts', 'a')]).folder).toBeUndefined();
  });

  it.each(['See @~/.ssh/id_rsa.', 'a\n@x', '` **@x** `` @y', '\\`@x`', '@\u200Bx <!-- y -->'])(
    'imports nothing: %j',
    (text) => {
      expect(ruleLine(text).replace(/`[^`]+`/g, '')).not.toMatch(/[@`\n\\]|<!/);
    },
  );
});

it.each([
  ['Use `true`, not `false`.', 'false', 'none'],
  ['Never use `var`.', 'var count = 1', 'none'],
  ['Use pnpm, not npm.', 'npm i zod', 'guard'],
])('from quotes alone, "%s" and "%s" suggest %s', (said, text, kind) => {
  const project = { id: 'p', root: ROOT };
  const { finding } = incident(said, '', { source: 'instruction', project, evidence: [{ speaker: 'agent', text }] });
  expect(suggestRemedy({ findings: [finding], projects: [project] }).kind).toBe(kind);
});
