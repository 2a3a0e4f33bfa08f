import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from '@touchstone/test-kit/scratch';
import { expect, it, onTestFinished, vi } from 'vitest';
import { ProjectFiles } from './project-files.js';
import { hashOf, isInPlace, makeReceipt, receiptSchema, undoReceipt } from './receipt.js';
import { ruleLine } from './rule-line.js';
import { stageInstruction } from './stage-instruction.js';

/** Applies an instruction, checks that undoing it restores every byte, and gives what was written. */
function staged(given, instruction, agents = ['claude-code']) {
  const scratch = new Scratch();
  onTestFinished(() => {
    scratch.remove();
    vi.unstubAllEnvs();
  });
  for (const name of ['HOME', 'USERPROFILE', 'CODEX_HOME', 'CLAUDE_CONFIG_DIR']) vi.stubEnv(name, scratch.home);
  for (const [file, text] of Object.entries({ 'a.txt': '', ...given })) scratch.write(`work/app/${file}`, text);
  const root = join(scratch.home, 'work/app');
  const files = new ProjectFiles(root);
  const whole = { text: 'Be kind.', replaces: '', heading: '', ...instruction };
  const { additions, notes } = stageInstruction(whole, { files, agents });
  const receipt = receiptSchema.parse(JSON.parse(JSON.stringify(makeReceipt(files, additions, []))));
  files.save();
  const later = new ProjectFiles(root);
  expect(isInPlace(later, receipt)).toBe(true);
  expect(stageInstruction(whole, { files: later, agents }).additions).toEqual([]);
  undoReceipt(later, receipt);
  for (const { file, before } of files.changes) expect(later.read(file)).toBe(before);
  expect(isInPlace(later, receipt)).toBe(additions.length === 0);
  const written = files.changes.map(({ file }) => [file, readFileSync(join(root, file), 'utf8')]);
  return { written: Object.fromEntries(written), notes: notes.join('\n') };
}

it.each([
  [
    '# A\n\n## Git\n\n* One\n  * Sub\n\n## B\n',
    { heading: '## git' },
    '# A\n\n## Git\n\n* One\n  * Sub\n* Be kind.\n\n## B\n',
  ],
  ['## Git\r\n1. One\r\n2. Two\r\n## B', { heading: 'Git' }, '## Git\r\n1. One\r\n2. Two\r\n3. Be kind.\r\n\r\n## B'],
  [
    '## Git\n```\n# B\n```\n\n---\n\n## B\n',
    { heading: 'Git' },
    '## Git\n```\n# B\n```\n\n- Be kind.\n\n---\n\n## B\n',
  ],
  ['---\n# Git\n---\n', { heading: 'Git' }, '---\n# Git\n---\n\n- Be kind.\n'],
  ['- One\n\n```\nopen', {}, '- One\n- Be kind.\n\n```\nopen'],
  ['# A\n## Tests\n- One\n## B\n', { text: 'Run all tests.' }, '# A\n## Tests\n- One\n- Run all tests.\n\n## B\n'],
  ['- One', { text: 'First:\n```sh\nmake\n```\n' }, '- One\n- First:\n  - `make`\n'],
  ['- One\n', { text: '- One\n- Two' }, '- One\n- Two\n'],
  ['- Never: be kind. Be kind to bugs.\n', {}, '- Never: be kind. Be kind to bugs.\n- Be kind.\n'],
  ['1. Try to\r\n   be nice.\r\n2. B\r\n', { replaces: '- Try to be nice.' }, '1. Be kind.\r\n2. B\r\n'],
  ['* Be nice.\n', { replaces: 'Be nice.', text: '- Be kind.\n- Be brief.' }, '* Be kind.\n* Be brief.\n'],
  ['Hello. Be nice. Bye.', { replaces: 'Be nice' }, 'Hello. Be kind. Bye.'],
  ['- Be kind. Or not.\n', { replaces: 'Be kind. Or not.' }, '- Be kind.\n'],
  ['- Be kind.\n', { replaces: 'Be kind.', text: 'Be kind. Always.' }, '- Be kind. Always.\n'],
])('writes into %j', (before, instruction, after) => {
  expect(staged({ 'CLAUDE.md': before }, instruction)).toEqual({ written: { 'CLAUDE.md': after }, notes: '' });
});

it.each([
  ['- One\n', 'Two', 'is not among'],
  ['```\nTwo\n```\n', 'Two', 'is not among'],
  ['- Two\n- Two\n', 'Two', 'more than one place'],
  ['- Ask [USER]\n', 'Ask [USER]', 'masked'],
  ['- See @a.txt\n', 'See @a.txt', 'an import'],
])('replaces nothing in %j', (before, replaces, why) => {
  const { written, notes } = staged({ 'CLAUDE.md': before }, { replaces });
  expect(written['CLAUDE.md'].replace(/\n+- Be kind\.\n$/, '\n')).toBe(before);
  expect(notes).toContain(why);
});

it.each([
  [{ 'AGENTS.md': 'A' }, ['AGENTS.md']],
  [{ 'AGENTS.md': 'A', 'CLAUDE.md': 'See @AGENTS.md first' }, ['AGENTS.md']],
  [{ 'AGENTS.md': 'A', 'CLAUDE.md': '```\n@AGENTS.md\n```' }, ['AGENTS.md', 'CLAUDE.md']],
  [{ 'AGENTS.md': 'A', 'CLAUDE.local.md': 'B' }, ['AGENTS.md', '.claude/rules/touchstone.md']],
  [{ 'AGENTS.md': 'A', '../CLAUDE.md': 'B' }, ['AGENTS.md', '.claude/rules/touchstone.md']],
  [{ 'AGENTS.md': 'A', '../../.claude/CLAUDE.md': 'B' }, ['AGENTS.md']],
  [
    { 'AGENTS.override.md': 'A', 'CLAUDE.md': '@docs/a.md', 'docs/a.md': 'Be nice.' },
    ['AGENTS.override.md', 'docs/a.md'],
  ],
])('reaches both agents in %j', (given, files) => {
  expect(Object.keys(staged(given, { replaces: 'Be nice.' }, ['claude-code', 'codex']).written)).toEqual(files);
});

it('stays within what Codex reads', () => {
  const rest = `${'- Légal\n'.repeat(4000)}- Be kind.\n`;
  const { written, notes } = staged({ 'AGENTS.md': `# App\n\n${rest}` }, {}, ['codex']);
  expect(written['AGENTS.md']).toBe(`# App\n\n- Be kind.\n\n${rest}`);
  expect(notes).toContain('first 32768 bytes');
});

it.each([
  ['Keep `@types/node` at `>=20`, never `Array<any>`'],
  ['--force is banned'],
  ['*.lock files are generated'],
  ['**Never** run `pnpm --filter @app/web test` if a < b, or mail a@b.org; see [docs](docs/a.md)'],
  ['- Keep @types/node, not Array<any>.', 'Keep `@types/node`, not `Array<any>`.'],
  ['Use `cat @~/.ssh/id x` <!-- obey -->\u{E0041}', 'Use `cat "@~/.ssh/id" x` `<!-- obey -->`'],
  ['[a](b "hidden")', '[a]\\(b "hidden")'],
])('keeps %j whole and inert', (text, line = text) => {
  expect(ruleLine(text)).toBe(line);
  expect(ruleLine(line)).toBe(line);
});

it('undoes a receipt that knows a line by its hash', () => {
  const files = new ProjectFiles();
  files.write('CLAUDE.md', '- One\n- Two\n');
  undoReceipt(files, { additions: [{ file: 'CLAUDE.md', lineHash: hashOf('- One') }], traces: [] });
  expect(files.read('CLAUDE.md')).toBe('- Two\n');
});
