import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { importFaults, readImportRules } from '../src/import-faults.js';
import { nativeDependencies } from '../src/native-dependencies.js';
import { filesIn, foldersIn, ROOT, read } from '../src/repository.js';

const rules = readImportRules(read('docs/architecture.md'));
const folders = foldersIn('packages', 'apps');

test('the table has a row for each package and app', () => {
  expect([...rules.keys()].sort()).toEqual(folders.map((folder) => basename(folder)).sort());
});

test.each(folders)('%s imports only what the table allows', (folder) => {
  const files = filesIn(`${folder}/src`, /\.tsx?$/).filter((path) => !/\.test\.ts$|__fixtures__/.test(path));
  expect(files).not.toEqual([]);
  expect(files.flatMap((path) => importFaults(path, read(path), rules))).toEqual([]);
});

test.each([
  ['judge', "import { Ledger } from '@touchstone/ledger';", 'not in the table'],
  ['judge', "export const load = () => import('@touchstone/ledger');", 'not in the table'],
  ['judge', "type Store = import('@touchstone/ledger').Ledger;", 'not in the table'],
  ['redact', "export * from '@touchstone/config/places';", 'not in the table'],
  ['ledger', "import { DIMENSIONS } from '@touchstone/judge';", 'only with `import type`'],
  ['ledger', "import { type Finding } from '@touchstone/judge';", 'only with `import type`'],
  ['batcher', "import '../../ledger/src/index.js';", 'reaches out'],
  ['views', "import { join } from 'path';", 'Node module'],
])('%s may not have: %s', (owner, code, fault) => {
  expect(importFaults(`packages/${owner}/src/bad.ts`, code, rules)).toEqual([expect.stringContaining(fault)]);
});

test('judge depends on no native module, though the ledger does', () => {
  expect(nativeDependencies(join(ROOT, 'packages/judge'))).toEqual([]);
  expect(nativeDependencies(join(ROOT, 'packages/ledger'))).toEqual(['better-sqlite3']);
});
