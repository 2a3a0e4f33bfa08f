import { expect, it } from 'vitest';
import { markQuotes } from './format.js';

it('marks each quote, and joins those that overlap', () => {
  const parts = markQuotes('one two three four', ['four', 'one tw', 'two', 'ne', 'absent', '']);
  expect(parts.map(({ text, quoted }) => (quoted ? `[${text}]` : text)).join('')).toBe('[one two] three [four]');
});
