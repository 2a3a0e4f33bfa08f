import { expect, test } from 'vitest';
import { createScanner } from './scanner.js';

test('an anchor is read once, wherever it lies across the windows of a text', () => {
  const read = (_text, at, report) => report('mark', at, at + 1) && at;
  const scan = createScanner([{ kinds: ['mark'], anchors: ['@', 'needle-1'], anyCase: true, read }]);
  for (const filler of [' ', '語']) {
    for (let at = 8170; at < 8200; at++) {
      const starts = scan(`${filler.repeat(at)}NeeDle-1@${filler.repeat(9000)}@`, true).map(({ start }) => start);
      expect(starts).toEqual([at, at + 8, at + 9009]);
    }
  }
});
