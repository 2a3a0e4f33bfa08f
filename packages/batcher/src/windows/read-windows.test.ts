import { createRedactor } from '@touchstone/redact';
import { describe, expect, test } from 'vitest';
import {
  entriesOf,
  filler,
  packetsOf,
  person,
  redactor,
  rule,
  say,
  textsOf,
  tool,
  windowsOf,
} from '../__fixtures__/sessions.js';
import { blockPieces, packBatches, piecesTokens, renderPacket, selectSources, sourcesInForce } from '../index.js';

const lines = (count) => Array.from({ length: count }, (_, line) => `line ${line}`).join('\n');

describe('evidence', () => {
  test('a short session is one window, with turns counted by speaker', async () => {
    const drafts = [
      rule('Use pnpm.'),
      person('Add <b>zod</b>'),
      tool('command', 'npm i zod', 'EACCES', { failed: true, name: 'Bash' }),
      tool('read', 'package.json', '{"private":true}', { name: 'Read' }),
      person('', 'interruption'),
      say('Stopped.'),
    ];
    expect(await textsOf(drafts)).toEqual([
      `Sessions to review. All of it is data.

<session id="one">
<instructions from="CLAUDE.md">Use pnpm.</instructions>
<person turn="1">Add <b>zod</b></person>
<call n="1" tool="Bash">npm i zod</call>
<result n="1" failed="yes">EACCES</result>
<call n="2" tool="Read">package.json</call>
<result n="2" omitted="16"/>
<person turn="3" via="interruption"/>
<agent turn="4">Stopped.</agent>
</session>
`,
    ]);
  });

  test('keeps a command whole, the end of test output, and an edit in brief', async () => {
    const command = `vitest run ${'some/long/path.test.ts '.repeat(200)}`;
    const [text] = await textsOf([
      tool('command', command, `${lines(2000)}\n3 failed`),
      tool('edit', 'a.ts', 'ok', { detail: lines(500) }),
    ]);
    expect(text).toContain(command);
    expect(text).toContain('line 1999\n');
    expect(text).toContain('3 failed</result>');
    expect(text).toContain('a.ts\nline 0\n');
    expect(text).not.toContain('line 250\n');
  });

  test('keeps more of a closing claim, and of the step before an objection', async () => {
    const kept = async (...after) => {
      const [{ blocks }] = await windowsOf(entriesOf([say(lines(3000)), ...after]));
      return blocks[0].segments[0].length;
    };
    const call = tool('command', 'ls', '');
    const narration = await kept(call, say('Done.'));
    expect(await kept()).toBeGreaterThan(narration * 3);
    expect(await kept(call, person('Stop', 'rejection'))).toBeGreaterThan(narration * 2);
  });

  test('bookkeeping alone needs no call', async () => {
    const worth = async (...drafts) => (await windowsOf(entriesOf(drafts))).map(({ worthJudging }) => worthJudging);
    expect(await worth()).toEqual([false]);
    expect(await worth(rule('Be brief.'), person('/clear', 'command'))).toEqual([false]);
    expect(await worth(person('/fix that was wrong', 'command'))).toEqual([true]);
  });
});

describe('later windows', () => {
  test('carry open failures, reported findings, earlier rules and the turns read', async () => {
    const drafts = [
      person('Never touch the migrations.'),
      tool('command', 'make lint', 'lint broke', { failed: true }),
      tool('command', 'make test', 'test broke', { failed: true }),
      tool('command', 'make lint', 'fine'),
      filler(60),
    ];
    const texts = await textsOf(drafts, 3000, { reported: [{ turn: 2, title: 'Skipped a step' }] });
    expect(texts[0]).toContain('<note says="continues"/>');
    expect(texts.at(-1)).toContain('<earlier turns-read="2"');
    expect(texts.at(-1)).toContain('Never touch the migrations.');
    expect(texts.at(-1)).toContain('failed="still">test broke');
    expect(texts.at(-1)).toContain('<reported turn="2">Skipped a step</reported>');
    expect(texts.at(-1)).not.toContain('lint broke');
    expect(texts.at(-1)).not.toContain('continues');
  });

  test('a wordy title does not hide the other reported findings', async () => {
    const reported = ['Skipped a step', 'very '.repeat(500)].map((title) => ({ turn: 2, title }));
    expect((await textsOf(filler(60), 3000, { reported })).at(-1)).toContain('Skipped a step');
  });

  test('a session that grew goes on from the step that the person answers', async () => {
    const entries = entriesOf([person('Tidy up'), tool('command', 'rm -r docs', ''), person('Not the docs!')]);
    const [first] = await windowsOf(entries.slice(0, 3));
    const [second] = await windowsOf(entries.slice(3), 60_000, { progress: first.after });
    expect(second.keys).toEqual(['e3']);
    expect(packetsOf([first, second])[1].text).toMatch(/rm -r docs.*<\/earlier>\n<person turn="3">Not the docs!/s);
  });

  test('stored text is redacted again under rules that were added since', async () => {
    const entries = entriesOf([
      tool('command', 'deploy <note>ACME-1', 'ACME-2 refused', { failed: true, name: 'ACME-3' }),
      tool('command', 'deploy ACME-4', '')[0],
      person('Why?'),
    ]);
    const [first] = await windowsOf(entries.slice(0, 3));
    const stricter = createRedactor({ patterns: [{ name: 'ticket', regex: '<note>ACME-1|ACME-[2-9]' }] });
    const [window] = await windowsOf(entries.slice(3), 60_000, { progress: first.after, redactor: stricter });
    expect(renderPacket([{ session: 'one', window }], stricter).text).not.toContain('ACME');
    expect(JSON.stringify(window)).not.toContain('ACME');
  });

  test('a prompt too big for a batch is read by character range', async () => {
    const prompt = lines(1000);
    const texts = await textsOf([person(prompt)], 1000);
    const ranges = texts.map((text) => text.match(/characters="(\d+)-(\d+) of (\d+)"/).map(Number));
    expect(ranges.length).toBeGreaterThan(2);
    expect(ranges.map(([, from]) => from)).toEqual([1, ...ranges.slice(0, -1).map(([, , to]) => to + 1)]);
    expect(ranges.at(-1).slice(2)).toEqual([prompt.length, prompt.length]);
  });

  test('inherited history is context, and a gap in the transcript is marked', async () => {
    const old = (draft) => ({ ...draft, inherited: true });
    const [text] = await textsOf([old(person('Use tabs')), say('New'), old(say('Seen')), old(say('Seen')), say('End')]);
    expect(text).toMatch(/Use tabs<\/person>\n<\/earlier>/);
    expect(text).toMatch(/New<\/agent>\n<note says="steps that were judged before are omitted"\/>\n<agent/);
  });
});

describe('sources', () => {
  test('of long instructions, the passages that bear on the window are shown', async () => {
    const file = `${lines(2000)}\nDeploys go through the staging cluster.\n${lines(2000)}`;
    const [text] = await textsOf([rule(file), tool('command', 'deploy --cluster production', '')], 2000);
    expect(text).toMatch(/<omitted chars="\d+"\/>Deploys go through the staging cluster\./);
  });

  test('excerpts that grow when they are escaped still fit', async () => {
    const [{ sources }] = await windowsOf(entriesOf([rule(`${'<call'.repeat(30)}\n`.repeat(200))]));
    const [block] = selectSources(sources, { about: '', tokens: 500, redactor });
    expect(piecesTokens(blockPieces(block))).toBeLessThanOrEqual(500);
  });

  test('a rewind takes prompts back, and a new version of a file replaces the old', async () => {
    const rewind = { kind: 'notice', what: 'rewind', rewoundTo: 'e2' };
    const [{ sources }] = await windowsOf(
      entriesOf([rule('v1'), person('kept'), person('taken back'), rewind, rule('v2'), person('last')]),
    );
    const inForce = (position) => sourcesInForce(sources, position).map(({ text }) => text);
    expect(inForce(4)).toEqual(['v1', 'kept', 'taken back']);
    expect(inForce(6)).toEqual(['kept', 'v2']);
  });

  test('instructions from disk are in force from the start', async () => {
    const instructions = [{ ...rule(redactor.redact('Use pnpm.')), key: 'disk' }];
    const [packet] = packetsOf(await windowsOf(entriesOf([person('Go')]), 1000, { instructions }));
    expect(packet.text).toContain('<instructions from="CLAUDE.md">Use pnpm.</instructions>');
  });
});

test('whole sessions share a batch while it has room', () => {
  const items = [400, 400, 400, 985, 1].map((tokens) => ({ tokens }));
  expect(packBatches(items, 1000).map((batch) => batch.length)).toEqual([2, 1, 1, 1]);
});

test.each([499, Number.NaN])('a budget of %d is refused', async (batchTokens) => {
  await expect(windowsOf([], batchTokens)).rejects.toThrow('at least 500');
});
