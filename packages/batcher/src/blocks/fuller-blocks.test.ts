import { createRedactor } from '@touchstone/redact';
import { expect, test } from 'vitest';
import { readWindows, shownLength } from '../index.js';
import { FullerBlocks, MAX_FULLER_CHARACTERS } from './narrow-block.js';

const redactor = createRedactor();
const text = redactor.redact('some words here. '.repeat(1200));

test('what is held stays bounded, and counts what it leaves out', () => {
  const held = new FullerBlocks(redactor);
  for (let position = 1; position <= 220; position++) held.add({ position, attributes: {}, segments: [text] });
  const blocks = [...held.take([{ position: 220 }]).values()];
  expect(blocks).toHaveLength(220);
  expect(blocks.reduce((sum, block) => sum + shownLength(block), 0)).toBeLessThanOrEqual(MAX_FULLER_CHARACTERS);
  for (const block of blocks) expect(shownLength(block) + block.segments[1]).toBe(text.length);
  expect([...held.take([]).keys()]).toEqual([220]);
});

test('windows are otherwise the same, and carry the fuller steps before them', async () => {
  const entries = Array.from({ length: 30 }, (_, at) => ({
    event: { kind: 'message', key: `${at}`, text },
    cursor: at,
  }));
  const read = async (fuller) => {
    const windows = [];
    for await (const window of readWindows(entries, { batchTokens: 3000, redactor, fuller })) windows.push(window);
    return windows;
  };
  const windows = await read(true);
  expect(windows.map(({ fuller, ...window }) => window)).toEqual(await read(false));
  const last = windows[0].blocks.at(-1);
  expect(shownLength(windows[1].fuller.get(last.position))).toBeGreaterThan(4 * shownLength(last));
});
