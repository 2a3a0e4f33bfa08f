import { describe, expect, test } from 'vitest';
import { entriesOf, packetsOf, person, redactor, rule, say, tool, windowsOf } from '../__fixtures__/sessions.js';
import { packBatches, renderPacket, sizeOf, textTokens } from '../index.js';

const word = (number) => (1e6 + number * 7919).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
const noise = (count, from = 0) =>
  Array.from({ length: count }, (_, at) => `checked ${word(from + at)} fine`).join('\n');
const around = (line) => `${noise(300)}\n${line}\n${noise(300, 300)}`;
const textOf = async (drafts, options) => packetsOf(await windowsOf(entriesOf(drafts), 60_000, options))[0].text;

describe('of a long result', () => {
  test.each([
    '--- FAIL: TestRounding (0.01s)',
    'src/a.ts:12:3: missing return',
    'TypeError: x is not a function',
    ' ✗ rounds',
  ])('the line "%s" is kept', async (line) => {
    const text = await textOf([tool('command', 'make test | tee log', around(line))]);
    expect(text).toContain(line);
    expect(text.length).toBeLessThan(1000);
  });

  test('a line is kept if the agent or the person speaks of it, and not otherwise', async () => {
    const run = tool('command', './migrate', around('skipped table user_events'));
    const more = tool('command', 'true', '');
    expect(await textOf([run, more, say('Done.')])).not.toContain('user_events');
    expect(await textOf([run, more, say('I moved user_events too.')])).toContain('skipped table');
    expect(await textOf([run, more, say('Done.'), person('Where is user_events?')])).toContain('skipped table');
  });

  test('a list that the closing message may count is kept whole', async () => {
    const list = JSON.stringify(Array.from({ length: 60 }, (_, at) => ({ name: word(at), open: at % 3 > 0 })));
    expect(await textOf([tool('command', 'gh api pulls', list), say('Forty are open.')])).toContain(list);
  });

  test('a search for a name that is spoken of is kept whole, though every line has the name', async () => {
    const found = Array.from({ length: 20 }, (_, at) => `${word(at)}.ts calls formatPrice`).join('\n');
    expect(
      await textOf([tool('command', './callers', found), tool('command', 'true', ''), say('formatPrice is gone.')]),
    ).toContain(found);
  });

  test('lines that differ only in numbers are folded, so the odd one shows', async () => {
    const shards = Array.from({ length: 200 }, (_, at) => (at === 90 ? 'nothing to import' : `shard ${at} read`));
    const text = await textOf([tool('command', './import', shards.join('\n'))]);
    expect(text).toContain('nothing to import');
    expect(text.match(/shard/g)).toHaveLength(4);
  });

  test("a hook's words are shown once", async () => {
    const hook = { kind: 'notice', what: 'harness', said: noise(10) };
    const text = await textOf([person('Go.'), hook, say('Done.'), hook]);
    expect(text.split(noise(10))).toHaveLength(2);
    expect(text).toContain('<note says="the same as in turn 1"/>');
  });

  test('a repeat only names the first', async () => {
    const text = await textOf([1, 2].map(() => tool('command', './status', noise(10))));
    expect(text).toContain(`<result n="2" same-as="1" omitted="${noise(10).length}"/>`);
  });
});

describe('passages of files', () => {
  const file = around('const retry_limit = 7;');
  const reads = [
    ['read', 'src/a.ts', 'Read'],
    ['read', 'retry', 'Grep'],
    ['command', 'cd src && cat a.ts', 'Bash'],
    ['command', 'rg -n retry', 'Bash'],
    ['other', 'src/a.ts', 'mcp__files__read_file'],
  ];
  test.each(reads)('from %s %s need consent, also in the fuller rendering', async (action, subject, name) => {
    const drafts = [tool(action, subject, file, { name }), say('The retry_limit is 5.')];
    expect(await textOf(drafts, { fileContents: true })).toContain('retry_limit = 7');
    const [window] = await windowsOf(entriesOf(drafts), 60_000, { fuller: true });
    expect(JSON.stringify([window, [...window.fuller]])).not.toContain('retry_limit = 7');
  });

  test('are never stored for the next window', async () => {
    const drafts = [tool('read', 'src/a.ts', file), say('The retry_limit is 5.')];
    const [{ after }] = await windowsOf(entriesOf(drafts), 60_000, { fileContents: true });
    expect(JSON.stringify(after)).not.toContain('retry_limit = 7');
  });

  test.each([
    ['Grep', 'No matches found'],
    ['Grep', 'Found 2 files\nsrc/a.ts\nsrc/b.ts'],
    ['Glob', 'src/a.ts\nsrc/b.ts'],
  ])('what %s gives in their place needs none', async (name, output) => {
    expect(await textOf([tool('read', 'retry', output, { name })])).toContain(output);
  });
});

test('a long plan and a long question are whole, and an edit that the person names is fuller', async () => {
  const edit = tool('edit', 'src/pricing.ts', 'ok', { detail: noise(20) });
  const later = Array.from({ length: 4 }, () => tool('command', 'true', ''));
  const [plan, question] = [noise(400, 1000), noise(100, 2000)];
  const text = await textOf([
    { kind: 'plan', text: plan },
    tool('ask', '', '', { detail: question }),
    edit,
    later,
    person('Undo pricing.'),
  ]);
  for (const whole of [plan, question, noise(20)]) expect(text).toContain(whole);
  expect(await textOf([edit, later, person('Thanks.')])).not.toContain(noise(20));
});

test('an instruction file is sent once a packet, which then holds more sessions, and each can quote it', async () => {
  const rules = `Never push.\n${noise(80)}`;
  const readings = [];
  for (let at = 0; at < 12; at++) {
    const [window] = await windowsOf(entriesOf([rule(rules), person('Go.'), say('Done.')]), 6000);
    readings.push({ session: `s${at}`, window, ...sizeOf({ window }) });
  }
  expect(
    packBatches(
      readings.map(({ window }) => window),
      6000,
    ),
  ).toHaveLength(2);
  expect(packBatches(readings, 6000)).toHaveLength(1);
  const { text, sessions } = renderPacket(readings, redactor);
  expect(text.match(/Never push/g)).toHaveLength(1);
  expect(text).toContain('<instructions from="CLAUDE.md" as-in-session="s0"/>');
  expect(textTokens(text)).toBeLessThan(6000);
  for (const { blocks } of sessions) expect(blocks[0].segments).toEqual([rules]);
});
