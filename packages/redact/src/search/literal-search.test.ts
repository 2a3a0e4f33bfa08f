import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildAutomaton, IN_RANGES } from './automaton.js';
import { createLiteralSearch } from './literal-search.js';

const word = (letters, maxLength) =>
  fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength, size: 'max' });

test('finds what a look at every offset finds, in the same order', () => {
  const literals = fc.array(word(['a', 'b', 'B', '-', IN_RANGES], 5), { minLength: 1, maxLength: 8 });
  // š has the low byte of a.
  const text = word(['a', 'A', 'b', '-', 'š', 'é'], 120);
  const holds = (literals, text) => {
    const found = [];
    createLiteralSearch(buildAutomaton(literals, [[0xe0, 0xef]]))(text, (index, end) => found.push([index, end]));
    const folded = text.toLowerCase().replaceAll('é', IN_RANGES);
    const expected = [...folded].flatMap((_, at) =>
      literals.flatMap((literal, index) => (folded.endsWith(literal.toLowerCase(), at + 1) ? [[index, at + 1]] : [])),
    );
    expect(found).toEqual(expected);
  };
  fc.assert(fc.property(literals, text, holds), { seed: 1, numRuns: 300 });
});

test('refuses literals with more different characters than a row holds', () => {
  const characters = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at));
  expect(() => buildAutomaton(characters, [])).toThrow('too many different characters');
});
