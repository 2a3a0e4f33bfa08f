import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { importCircles, importFaults, readImportRules } from '../src/import-faults.js';
import { nativeDependencies } from '../src/native-dependencies.js';
import { filesIn, foldersIn, ROOT, read } from '../src/repository.js';

const rules = readImportRules(read('docs/architecture.md'));
const folders = foldersIn('packages', 'apps');
const sourcesIn = (folder) =>
  filesIn(`${folder}/src`, /\.tsx?$/).filter((path) => !/\.test\.ts$|__fixtures__/.test(path));
const sources = Object.fromEntries(folders.flatMap(sourcesIn).map((path) => [path, read(path)]));
const sourcesWith = (pattern) =>
  Object.keys(sources).filter((path) => pattern.test(sources[path].replace(/^\s*(?:\/\/|\/?\*).*/gm, '')));

test('the table has a row for each package and app', () => {
  expect([...rules.keys()].sort()).toEqual(folders.map((folder) => basename(folder)).sort());
});

test.each(folders)('%s imports only what the table allows', (folder) => {
  const files = sourcesIn(folder);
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

test('no imports go in a circle', () => {
  expect(importCircles(sources)).toEqual([]);
});

test('a circle is found between files and between packages, even one of types', () => {
  const circles = importCircles({
    'packages/a/src/one.ts': "import type { Two } from './in/two.js'; import '@touchstone/b/testing';",
    'packages/a/src/in/two.tsx': "export * from '../one.js';",
    'packages/b/src/index.ts': "type One = import('@touchstone/a').One;",
  });
  expect(circles).toEqual(['packages/a/src/one → packages/a/src/in/two → packages/a/src/one', 'a → b → a']);
});

test('only the surroundings and the standalone guard ask the process for its environment, folder or home', () => {
  const asks = /\bprocess\.(?:env|cwd)\b|\bhomedir\b|\b(?:env|cwd)\b[^{}]*\} (?:= process;|from '(?:node:)?process')/;
  const others = sourcesWith(asks).filter((path) => !/^apps\/|\/(?:run-guard|guard-script)\.ts$/.test(path));
  expect(others).toEqual(['packages/host/src/surroundings.ts']);
});

test('only the redactor gives text the type Redacted', () => {
  expect(sourcesWith(/\b(?:as|is) Redacted\b/)).toEqual(['packages/redact/src/create-redactor.ts']);
});

test('judge depends on no native module, though the ledger does', () => {
  expect(nativeDependencies(join(ROOT, 'packages/judge'))).toEqual([]);
  expect(nativeDependencies(join(ROOT, 'packages/ledger'))).toEqual(['better-sqlite3']);
});
