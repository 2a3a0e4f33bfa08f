import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAll, redactor, scratch, text, write } from '../../__fixtures__/logs.js';
import { loadInstructions, peekLog } from '../../index.js';

const line = (role, ...content) => ({ role, message: { content } });
const ask = line(
  'user',
  text('<timestamp>Sunday, Aug 24, 2098, 3:01 PM (UTC+5:30)</timestamp>\n<user_query>\nHello.\n</user_query>'),
);
const transcript = (folder, lines = [], name = 'a/a') =>
  write(join(scratch(), folder.replace(/\W+/g, '-').slice(1), 'agent-transcripts', `${name}.jsonl`), [ask, ...lines]);

test("a project's folder is worked out from the disk or from a call, and is never guessed between two", async () => {
  const root = scratch();
  const [dotted, nested] = [join(root, 'my.app'), join(root, 'my/app')];
  mkdirSync(dotted);
  expect(await peekLog(transcript(dotted))).toMatchObject({ cwd: dotted, startedAt: '2098-08-24T09:31:00.000Z' });
  mkdirSync(nested, { recursive: true });
  expect((await peekLog(transcript(dotted))).unplaced).toBe(true);
  const reads = line('assistant', { type: 'tool_use', name: 'Read', input: { path: join(nested, 'a.go') } });
  expect((await peekLog(transcript(dotted, [reads]))).cwd).toBe(nested);
  expect((await peekLog(transcript('/Users/nobody-here/work/shop'))).cwd).toBe('/Users/nobody/here-work-shop');
});

test("a deletion is an edit, and a subagent's transcript holds no words of the person", async () => {
  const lines = [line('assistant', text('[REDACTED]'), { type: 'tool_use', name: 'Delete', input: { path: 'a.go' } })];
  const { events } = await readAll(transcript('/work/shop', lines));
  expect(events.slice(2)).toMatchObject([{ action: 'edit', subject: 'a.go', detail: '(deleted)' }]);
  expect(await readAll(transcript('/work/shop', lines, 'a/subagents/b'))).toMatchObject({
    info: { parentId: 'a' },
    story: [],
  });
});

test('rules that always apply or name files are instructions, and those loaded on request are not', async () => {
  const cwd = scratch();
  const matters = {
    a: 'globs:\nalwaysApply: true',
    b: 'globs: *.go\nalwaysApply: false',
    c: 'description: Ask.\nglobs:',
  };
  for (const [name, matter] of Object.entries(matters))
    write(join(cwd, `.cursor/rules/${name}.mdc`), `---\n${matter}\n---\nRule ${name}.`);
  const loaded = await loadInstructions(await peekLog(transcript(cwd)), { redactor, env: {}, home: scratch() });
  expect(loaded.map((event) => event.text)).toEqual(['Rule a.', '(Applies only to files matching: *.go)\nRule b.']);
});
