import { expect, test } from 'vitest';
import { typeFaults } from '../src/type-faults.js';
// What version 0.1.0 exported from each entry point. Nothing is ever taken off this list.
import released from './released-exports.json' with { type: 'json' };

const importing = (entry, { values, types }) => ({
  lang: 'ts',
  text: `import { ${values.replaceAll(' ', ', ')} } from '${entry}';
import type { ${types.replaceAll(' ', ', ')} } from '${entry}';`,
});

test('every released value and type can be imported under its name, and a lost one would be noticed', () => {
  const blocks = Object.entries(released).map(([entry, names]) => importing(entry, names));
  const lost = importing('@touchstone/judge', { values: 'Finding', types: 'NeverExported' });
  expect(typeFaults([{ path: 'released', blocks: [...blocks, lost] }])).toEqual([
    expect.stringContaining("'Finding' is a type"),
    expect.stringContaining("no exported member 'NeverExported'"),
  ]);
});
