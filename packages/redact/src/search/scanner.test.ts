import { expect, test } from 'vitest';
import { createScanner } from './scanner.js';

const read = (_text, at, report) => report('mark', at, at + 1) && at;
const scanner = createScanner([
  { kinds: ['mark'], anchors: ['@', 'needle-1'], anyCase: true, read },
  { kinds: ['mark'], anchors: ['Pin'], read },
]);

test('an anchor is read once, wherever it lies across the windows of a text', () => {
  for (const filler of [' ', '語']) {
    for (const at of [0, 4080, 8170].flatMap((from) => Array.from({ length: 40 }, (_, step) => from + step))) {
      const spans = scanner.whole(`${filler.repeat(at)}NeeDle-1@${filler.repeat(9000)}@ pin`, true);
      expect(spans.map(({ start }) => start)).toEqual([at, at + 8, at + 9009]);
    }
  }
});

test('blocks are read on their own, and one with an escape is left for a fuller look', () => {
  const { blocks } = scanner.blocks('plain\na Pin\n50% & more\n@ %40\nname:\n @');
  expect(blocks.map(({ text, spans }) => [text, spans?.map(({ start }) => start)])).toEqual([
    ['a Pin\n', [2]],
    ['@ %40\n', undefined],
    ['name:\n @', [7]],
  ]);
});

test.each(['a😀b', '\ud83d', 'a\ude00', '%40 \ud83d😀', '😀\ude00\n', '\udb40\udc41', '\udb40'])(
  'tells whether %j is well formed',
  (text) => expect(scanner.blocks(text).isWellFormed).toBe(text.isWellFormed()),
);
