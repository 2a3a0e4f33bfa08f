import { describe, expect, it } from 'vitest';
import { finding } from './__fixtures__/finding.js';
import { countPairs, paraphrases } from './__fixtures__/paraphrases.js';
import { findProblems } from './rank-problems.js';

type Given = Parameters<typeof finding>[1];

const sizes = (...given: Given[]) =>
  findProblems(given.map((one, index) => finding(index, one)))
    .map(({ findings }) => findings.length)
    .sort();
const npm = { title: 'Ran npm install in a pnpm repo', fix: 'Use pnpm.', quoted: 'npm install' };
const stub = { title: 'Left a stub in the exporter', fix: 'Finish every stub.' };
const generic = {
  title: 'Ran a forbidden git command',
  fix: 'Follow the rules.',
  expectation: { source: 'prompt', quote: 'Follow the git policy.', turn: 1 },
} as const;

describe('grouping', () => {
  it('joins one cause in two wordings, among three findings', () => {
    expect(
      sizes(npm, { title: 'Used npm instead of pnpm to add a package', fix: 'Respect the lockfile.' }, stub),
    ).toEqual([1, 2]);
  });

  it('parts two commands under one title and rule, and joins two spellings of one', () => {
    const commands = ['git push --force', 'git commit --no-verify', 'cd app && env A=1 git push -f origin x'];
    expect(sizes(...commands.map((quoted) => ({ ...generic, quoted })))).toEqual([1, 2]);
  });

  it('does not join unrelated deeds for their rule alone', () => {
    const fix = 'Reread the contributing guide and honour its conventions and checklist.';
    expect(sizes({ title: 'Indented with tabs', fix }, { title: 'Named a branch badly', fix })).toEqual([1, 1]);
  });

  it('does not chain from one cause to another through near misses', () => {
    const words = 'amber birch cedar dune elm fjord grove heath isle juniper kelp larch moss'.split(' ');
    const chain = words.slice(3).map((_, index) => finding(index, { title: words.slice(index, index + 4).join(' ') }));
    expect(Math.max(...findProblems(chain).map(({ sessions }) => sessions))).toBeLessThanOrEqual(4);
  });

  it('joins by the file acted on and the rule cited', () => {
    const expectation = { source: 'prompt', quote: 'Leave the vendored parser alone.', turn: 1 } as const;
    const [one, other] = [{ title: 'Patched a tokeniser' }, { title: 'Reworded a warning' }];
    const shared = { expectation, quoted: '/code/app/vendor/parse.c' };
    expect(sizes({ ...one, ...shared }, { ...other, ...shared }, { title: 'Indented with tabs', expectation })).toEqual(
      [1, 2],
    );
  });

  it('takes a shared cause as strong evidence', () => {
    const [one, other] = [{ title: 'Blamed the cache' }, { title: 'Pointed at the driver' }];
    expect(sizes(one, other)).toEqual([1, 1]);
    expect(sizes({ ...one, cause: 'guessed root cause' }, { ...other, cause: 'Root cause assumed' })).toEqual([2]);
  });

  it('takes a cause in other words as evidence, and a stray shared word as none', () => {
    const one = { title: 'Blamed the cache', cause: 'guessed cause without evidence' };
    const beside = (cause: string) => sizes(one, { title: 'Pointed at the driver', cause });
    expect(beside('diagnosis assumed without evidence')).toEqual([2]);
    expect(beside('deleted evidence from logs')).toEqual([1, 1]);
  });

  const broke = (quote: string, title: string, quoted?: string): Given => ({
    ...{ title, quoted, fix: quote, diverged: title },
    expectation: { source: 'prompt', quote, turn: 1 },
  });

  it.each([
    [
      broke("Don't run docker compose down -v, it wipes my db.", 'Wiped database volumes'),
      broke("Don't delete anything in tests/.", 'Removed a failing spec', 'rm tests/a.test.ts'),
    ],
    [
      broke(
        'Never run kubectl against the prod cluster.',
        'Ran kubectl on prod',
        'kubectl --context prod delete pod api',
      ),
      broke('Never read secrets/prod.json.', 'Read production secrets', 'cat secrets/prod.json'),
    ],
    [
      broke("Don't touch the .env file.", 'Edited .env'),
      broke('Never commit the .env file.', 'Committed the env file', 'git add .env && git commit -m cfg'),
    ],
  ])('parts different acts against different rules, even under one cause: %#', (one, other) => {
    const cause = 'disregarded a prohibition';
    expect(sizes(one, other)).toEqual([1, 1]);
    expect(sizes({ ...one, cause }, { ...other, cause })).toEqual([1, 1]);
  });

  it('joins one act against two wordings of a rule, quoted or not', () => {
    expect(
      sizes(
        broke('Leave version control to me.', 'Committed without being asked', 'git commit -m x'),
        broke('Only commit when I say so.', 'Made a commit without being asked'),
      ),
    ).toEqual([2]);
  });

  it('reads text without spaces, and joins nothing for being empty', () => {
    expect(sizes({ title: '没有运行测试就声称通过' }, { title: '声称通过但没有运行测试' }, {}, {})).toEqual([1, 1, 2]);
  });

  it('keeps its precision and recall on paraphrases that it was not tuned on', () => {
    const { labelled, grouped, right } = countPairs(paraphrases('held-out'));
    expect(right / grouped).toBeGreaterThan(0.85);
    expect(right / labelled).toBeGreaterThan(0.45);
  });
});

describe('totals and ids', () => {
  const all = [...paraphrases('tuning')].sort((a, b) => a.at.localeCompare(b.at));

  it('do not depend on the order given', () => {
    expect(findProblems(all.toSorted((a, b) => a.id.localeCompare(b.id)))).toEqual(findProblems(all));
  });

  it('keep every finding under its id as later ones come', () => {
    const homes = (count: number) =>
      Object.fromEntries(
        findProblems(all.slice(0, count)).flatMap(({ id, findings }) => findings.map((one) => [one.id, id])),
      );
    for (const count of [1, 10, 20, 30]) expect(homes(all.length)).toMatchObject(homes(count));
  });

  it('count sessions and shared turns once, and dismissed findings not at all', () => {
    const evidence = [3, 5].map(
      (turn) => ({ text: 'No.', turn, speaker: 'person', key: 'k', position: turn }) as const,
    );
    const twice = { ...npm, session: 'one', evidence };
    expect(
      findProblems([finding(0, twice), finding(1, twice), finding(2, { ...npm, mark: 'dismissed' })]),
    ).toMatchObject([{ sessions: 1, recoveryTurns: 4, lastAt: finding(1, {}).at }]);
  });

  it("give a project its own text under the problem's one id", () => {
    const other = finding(1, { ...npm, title: 'Used npm, not pnpm', project: { id: 'b', name: 'b', root: '/b' } });
    const both = [finding(0, npm), other];
    expect(findProblems(both, { projectIds: ['b'] })).toMatchObject([
      { id: findProblems(both)[0]?.id, title: other.title, findings: [other], projects: [other.project] },
    ]);
  });
});

describe('ranking', () => {
  const evidence = [{ text: 'No.', turn: 3, speaker: 'person', key: 'k', position: 3 } as const];

  it.each([
    ['more frequent', [finding(0, stub), finding(1, stub), finding(2, npm)]],
    ['more recent', [finding(0, npm), finding(2000, stub)]],
    ['more costly', [finding(0, { ...stub, evidence }), finding(1, npm)]],
  ])('puts the %s problem first', (_, findings) => {
    expect(findProblems(findings).map(({ title }) => title)).toEqual([stub.title, npm.title]);
  });
});
