import { appendFileSync, rmSync, truncateSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  assistant,
  call,
  eventsOf,
  failure,
  jsonl,
  MARKER,
  queue,
  queued,
  REJECTED,
  read,
  readAll,
  record,
  result,
  roundTrip,
  user,
  write,
  writeLog,
} from '../__fixtures__/logs.js';
import { positionHolds } from '../index.js';
import { MAX_LINE_BYTES } from './read-lines.js';

const PLAN = 'Implement the following plan:\nDo it.';

describe('bytes', () => {
  const words = 'naïve\u2028日本 ਅĀਅ 🙂';
  const plain = jsonl([user(words), assistant('Done')]);

  it('gives the same events, and no checksum, to a read that need not be resumable', async () => {
    const path = writeLog(plain);
    const [whole, quick] = [await readAll(path), await readAll(path, { resumable: false })];
    expect(eventsOf(quick.lines)).toEqual(eventsOf(whole.lines));
    expect(quick.end).toEqual({ ...whole.end, crc: 0 });
    expect(await positionHolds(path, quick.end)).toBe(false);
  });

  it.each([
    ['UTF-8', plain],
    ['a BOM, CRLF and blank lines', `\ufeff${plain.replaceAll('\n', '\r\n \r\n')}`],
    ['no last newline', plain.trimEnd()],
    ['carriage returns alone', plain.replaceAll('\n', '\r')],
    ['UTF-16LE with no mark', Buffer.from(plain, 'utf16le')],
    ['UTF-16LE', Buffer.from(`\ufeff${plain}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${plain}`, 'utf16le').swap16()],
  ])('reads %s', async (_, content) => {
    const path = writeLog(content);
    const { story, counts, end, lines } = await readAll(path);
    expect(story).toEqual([`prompt: ${words}`, 'message: Done']);
    expect([counts.badLines, end.offset]).toEqual([0, Buffer.byteLength(content)]);
    expect((await readAll(path, { from: lines[1].start })).story).toEqual(['message: Done']);
  });

  it('waits for a half-written line, wherever it is cut', async () => {
    const bytes = Buffer.from(plain);
    const path = writeLog(bytes);
    const whole = await readAll(path);
    for (let until = 0; until <= bytes.length; until++) {
      const first = await readAll(path, { until });
      const rest = await readAll(path, { from: first.end });
      expect([...first.events, ...rest.events]).toEqual(whole.events);
      expect([first.counts.badLines, rest.counts.badLines, rest.end]).toEqual([0, 0, whole.end]);
    }
  });

  it('salvages joined records, and counts them and other bad lines as bad only', async () => {
    const joined = JSON.stringify(user('A "}{" \\')) + JSON.stringify(user('B'));
    const broken = `{"type":"progress","data":${JSON.stringify(user('Nested'))}`;
    const { story, counts } = await read(`${joined}\n[1]\nnull\n${broken}\n${jsonl([user('C')])}`);
    expect(story).toEqual(['prompt: A "}{" \\', 'prompt: B', 'prompt: C']);
    expect(counts).toMatchObject({ badLines: 4, prompts: 1 });
  });

  it('skips a line over the limit', async () => {
    const path = writeLog([user('Before')]);
    truncateSync(path, MAX_LINE_BYTES + 1000);
    expect((await readAll(path)).end.offset).toBeLessThan(1000);
    appendFileSync(path, `\n${jsonl([user('After')])}`);
    const { story, counts, end } = await readAll(path);
    expect([story, counts.badLines]).toEqual([['prompt: Before', 'prompt: After'], 1]);
    expect(await positionHolds(path, end)).toBe(true);
  });

  it('gives one chunk for an empty file', async () => {
    expect((await read('')).chunks).toMatchObject([{ lines: [], end: { offset: 0, crc: 0 } }]);
  });

  it('survives any value in any field', async () => {
    const path = writeLog('');
    const value = fc.jsonValue({ maxDepth: 2 });
    const block = fc.record({
      type: fc.constantFrom('text', 'tool_use', 'tool_result'),
      text: value,
      id: value,
      name: fc.constantFrom('Edit', 'AskUserQuestion', 7),
      input: value,
      content: value,
    });
    const content = fc.oneof(value, fc.array(block));
    const odd = fc.record({
      type: fc.constantFrom('user', 'assistant', 'attachment', 'system', 'queue-operation'),
      operation: fc.constantFrom('enqueue', 'remove'),
      uuid: value,
      timestamp: value,
      origin: value,
      content,
      message: fc.oneof(value, fc.record({ content })),
      attachment: fc.record({
        type: fc.constantFrom('queued_command', 'instructions', 'nested_memory'),
        prompt: content,
        files: value,
        content,
      }),
    });
    const property = fc.asyncProperty(fc.array(odd), async (records) => {
      const { story } = await readAll(write(path, [user('First'), ...records, user('Last')]));
      expect(story.at(-1)).toBe('prompt: Last');
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('stops when aborted', async () => {
    await expect(readAll(writeLog(plain), { signal: AbortSignal.abort(new Error('Stop')) })).rejects.toThrow('Stop');
  });
});

describe('resuming', () => {
  const makers = [
    () => user('Go', { parentUuid: 'p' }),
    () => user('Wait', { uuid: undefined, timestamp: undefined }),
    () => user(MARKER),
    () => user(PLAN),
    () => user('<command-name>/x</command-name>'),
    () => user('Body', { isMeta: true }),
    () => user('Brief', { isSidechain: true }),
    () => user('Recap', { isCompactSummary: true }),
    () => record('system', { subtype: 'compact_boundary' }),
    () => call('p', 'ExitPlanMode', { plan: 'Plan' }),
    () => call('q', 'AskUserQuestion'),
    () => result('p', 'User has approved your plan.'),
    () => result('q', 'The user answered: "Q"="A"'),
    () => failure('p', REJECTED),
    () => queue('enqueue', 'Wait'),
    () => queue('remove'),
    () => queue('dequeue'),
    () => queued('Wait'),
  ];

  it('gives exactly the remaining lines from any position', async () => {
    const path = writeLog('');
    const property = fc.asyncProperty(
      fc.array(fc.constantFrom(...makers), { maxLength: 40, size: 'max' }),
      async (chosen) => {
        const whole = await readAll(write(path, [user('First'), ...chosen.map((make) => make())]));
        for (const [index, from] of [...whole.lines.map((line) => line.start), whole.end].entries()) {
          const rest = await readAll(path, { from: roundTrip(from) });
          expect([rest.lines, rest.end]).toEqual([whole.lines.slice(index), whole.end]);
        }
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 50 });
  });

  it('resumes from each chunk, and ends none between a marker and its plan', async () => {
    const bulk = () => record('progress', { data: 'x'.repeat(1_200_000) });
    const path = writeLog([user('A'), bulk(), user(MARKER), bulk(), user(PLAN), bulk(), user('B')]);
    const { chunks, story } = await readAll(path);
    expect(story).toEqual(['prompt: A', 'plan: Do it.', 'prompt: B']);
    expect(chunks.map((chunk) => chunk.counts.prompts)).toEqual([1, 1, 2]);
    for (const [index, { end }] of chunks.entries()) {
      const remaining = eventsOf(chunks.slice(index + 1).flatMap((chunk) => chunk.lines));
      expect((await readAll(path, { from: roundTrip(end) })).events).toEqual(remaining);
    }
  });

  it('keeps the state small however long the log', async () => {
    const turn = (_, index) => [user('Go', { parentUuid: `p${index}` }), call(`q${index}`, 'AskUserQuestion')];
    const { end } = await read(Array.from({ length: 1000 }, turn).flat());
    expect(JSON.stringify(end).length).toBeLessThan(2000);
  });

  it('holds a position while the log grows, and not once it is rewritten, cut or gone', async () => {
    const content = jsonl([user('Hello')]);
    const path = writeLog(content);
    const { end } = await readAll(path);
    expect(await positionHolds(write(path, content + content), end)).toBe(true);
    expect(await positionHolds(write(path, content.replace('Hello', 'Jello') + content), end)).toBe(false);
    expect(await positionHolds(write(path, content.slice(0, -1)), end)).toBe(false);
    rmSync(path);
    expect(await positionHolds(path, end)).toBe(false);
  });
});
