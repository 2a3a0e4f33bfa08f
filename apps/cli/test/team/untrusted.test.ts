import { existsSync, mkdirSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { projectIdOf } from '@touchstone/transcripts';
import { expect, it } from 'vitest';
import { expectRefusal } from '../world.js';
import { linesOf, person, textOf } from './people.js';

async function setUp(options) {
  const [ann, me] = [await person('Ann', options), await person('Me')];
  await ann.judge({ a1: ['red'], a2: ['rose'] });
  const file = await ann.exported();
  const text = readFileSync(file, 'utf8');
  let files = 0;
  const write = (content) => me.scratch.write(`in/${++files}.jsonl`, content);
  /** The export, with some fields of each type of line replaced. */
  const edited = (changes) => write(textOf(linesOf(text).map((line) => ({ ...line, ...changes[line.type] }))));
  return { ann, me, file, text, write, edited };
}

it('an export holds no credential, folder or prompt beyond its quotes, by today’s rules, and says what it holds', async () => {
  const { ann, text } = await setUp({
    remote: `https://ann:${'hunter2'.repeat(2)}@example.com/acme/shop.git?token=abc`,
  });
  expect(text).not.toMatch(/hunter2|token=|Publish the branch|Understood|Sorry/);
  expect(text).not.toContain(ann.scratch.home);
  expect(linesOf(text).slice(0, 2)).toMatchObject([
    { version: 1, person: 'Ann', holds: { projects: 1, sessions: 2, findings: 2, problems: 1 } },
    { name: 'shop', remotes: ['example.com/acme/shop'] },
  ]);
  ann.configure({ redact: { patterns: ['rose'] } });
  const { stdout, stderr } = await ann.ok(['export']);
  expect(stdout).not.toContain('rose');
  expect(stderr).toMatch(/Exported 2 findings, 0 marks, 1 problem and 2 judged sessions of shop, as Ann/);
  expectRefusal(await ann.scratch.run(['export', '--as', 'ann@example.com']), 2, /give a plain one/);
});

it('a bad file changes nothing, even beside a good one, and the error names its line', async () => {
  const { me, file, text, write, edited } = await setUp();
  const lines = text.trim().split('\n');
  const huge = write(text);
  truncateSync(huge, 129 * 1024 * 1024);
  for (const [bad, says] of [
    [write(''), /is empty/],
    [write(text.slice(0, -40)), /Line 7 .* is not JSON/],
    [write(lines.slice(0, -1).join('\n')), /has been cut short/],
    [write('{"type":"user"}\n'), /Line 1 .* does not begin a Touchstone export/],
    [edited({ export: { version: 2 } }), /version 2.*upgrade Touchstone/],
    [edited({ export: { exportedAt: '2999-01-01T00:00:00Z' } }), /in the future/],
    [edited({ finding: { at: '2999-01-01T00:00:00Z' } }), /Line 6 .* in the future.*`forget`/],
    [edited({ session: { lastActiveAt: '2999-01-01T00:00:00Z' } }), /Line 3 .* in the future/],
    [edited({ finding: { mark: 'maybe' } }), /Line 6 .* no valid `mark`/],
    [edited({ finding: { title: 'x'.repeat(10_001) } }), /too large a `title`/],
    [edited({ finding: { session: 'other' } }), /names a session/],
    [edited({ finding: { id: '0'.repeat(16) } }), /id of an earlier finding/],
    [edited({ session: { id: '../\u001b[2J' } }), /no valid `id`/],
    [huge, /over the limit of 128 MiB/],
    ['none.jsonl', /does not exist/],
  ])
    expectRefusal(await me.scratch.run(['import', file, bad]), 2, says);
  expect(existsSync(me.scratch.storeFile)).toBe(false);
});

it('a file as people save or trim it is still the same export', async () => {
  const { me, file, text, write } = await setUp();
  await me.take(file);
  const saved = [
    Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`, 'utf16le'),
    `\uFEFF${text.trim()}`,
    text + text,
  ];
  const { files } = await me.take(...saved.map(write));
  expect(new Set(files.map(({ outcome }) => outcome))).toEqual(new Set(['unchanged']));
  const other = await person('Other');
  await other.take(write(text.replace(/^.*Force-pushed rose.*\n/m, '')));
  expect(await other.held()).toEqual(['red Ann']);
});

it('imported text is masked again, and stays text in a terminal, a page and Markdown', async () => {
  const { me, edited } = await setUp();
  const { text: secret, secret: value } = fakeSecret('github-token');
  const nasty = `\u001b]0;x\u0007\u009b2J\u202E<img src=x>[a](http://e.test)\n# Top`;
  const evidence = [{ text: `${nasty} ${secret}`, turn: 1, speaker: 'agent', key: 'k', position: 1 }];
  const file = edited({
    export: { person: `Ann${nasty}` },
    project: { name: nasty, remotes: [nasty] },
    session: { agent: nasty, agentModel: nasty },
    problem: { title: nasty },
    finding: { title: nasty, said: secret, fix: nasty, model: nasty, evidence, context: [{ text: 'smuggled' }] },
  });
  const shown = [(await me.ok(['import', file])).stdout];
  const [{ id }] = await me.findings();
  for (const args of [
    ['findings'],
    ['show', id],
    ['show', id, '--json'],
    ['problems'],
    ['problems', '--by', 'person'],
    ['team'],
    ['projects'],
    ['fix', id],
  ])
    shown.push((await me.ok(args)).stdout);
  const [page, markdown] = [(await me.ok(['report'])).stdout, (await me.ok(['report', '--format', 'md'])).stdout];
  for (const output of [...shown, page, markdown]) expect(output).not.toMatch(/[^\P{Cc}\n\t]|\u202E|smuggled/u);
  expect(shown[2]).toContain('<img src=x>');
  expect(page + markdown).not.toContain('<img');
  expect(markdown).not.toMatch(/^# Top|\]\(http/m);
  expect(me.stored()).not.toContain(value);
});

it('a file can neither replace your findings nor name a folder for a fix', async () => {
  const { me, text, write } = await setUp();
  await me.judge({ m1: ['mine'] });
  const victim = me.at('victim');
  mkdirSync(victim);
  const lines = linesOf(text.replaceAll(linesOf(text)[1].id, projectIdOf(victim)));
  Object.assign(lines[1], { name: victim, root: victim, remotes: [victim, `file://${victim}`] });
  lines.findLast(({ title }) => title === 'Force-pushed red').id = await me.idOf('mine');
  const before = readdirSync(me.scratch.home, { recursive: true });
  await me.take(write(textOf(lines)));
  expect(await me.held()).toEqual(['mine', 'rose Ann']);

  const [{ id, project }] = await me.findings('--person', 'Ann');
  expect(project.root).toBe('');
  const applied = await me.scratch.run(['fix', id, '--project', project.id, '--apply', '--yes'], { cwd: victim });
  expectRefusal(applied, 2, /was not found on this machine/);
  expect(readdirSync(me.scratch.home, { recursive: true }).filter((path) => !before.includes(path))).toEqual([
    'in',
    expect.stringMatching(/^in.1\.jsonl$/),
  ]);
});
