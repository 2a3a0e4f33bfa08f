import { loadSettings, readYamlFile } from '@touchstone/config';
import { loadEvalConfig, loadPack } from '@touchstone/rubric';
import { Scratch } from '@touchstone/test-kit/scratch';
import { afterAll, describe, expect, test } from 'vitest';
import { createProgram } from '../../../apps/cli/src/program.js';
import { readChecksFile } from '../../../packages/checks/src/index.js';
import { caseSchema } from '../../regression/src/case.js';
import { commandFaults } from '../src/command-faults.js';
import { brokenLinks, readPage, readPages } from '../src/page.js';
import { foldersIn } from '../src/repository.js';
import { typeFaults } from '../src/type-faults.js';

const pages = readPages();
const program = createProgram();
const scratch = new Scratch();
afterAll(() => scratch.remove());

function loadYaml(text) {
  const file = scratch.write('example.yaml', text);
  const strict = { env: scratch.env, onWarning: (warning) => expect.fail(warning) };
  if (/^categories:/m.test(text)) return loadPack(file, strict);
  if (/^models:/m.test(text)) return loadEvalConfig(file, strict);
  if (/^checks:/m.test(text)) return readChecksFile(file);
  if (/^steps:/m.test(text)) return readYamlFile(file, caseSchema);
  return loadSettings({ judgeConfigFile: file, ...strict });
}

describe.each(pages)('$path', (page) => {
  test('has links that lead somewhere', () => expect(brokenLinks(page)).toEqual([]));
  test('shows only commands and flags that exist', () => expect(commandFaults(page, program)).toEqual([]));
  for (const [index, { lang, text }] of page.blocks.entries()) {
    if (lang === 'yaml') test(`has YAML that loads in block ${index + 1}`, () => expect(loadYaml(text)).toBeDefined());
  }
});

test('every package and app has a README', () => {
  const paths = pages.map(({ path }) => path);
  expect(foldersIn('packages', 'apps').filter((folder) => !paths.includes(`${folder}/README.md`))).toEqual([]);
});

test('every example type-checks, and a wrong one does not', () => {
  const wrong = readPage('wrong.md', "```js\nimport { judgeLog } from '@touchstone/judge';\njudgeLog('a.jsonl');\n```");
  expect(typeFaults([...pages, wrong])).toEqual([expect.stringMatching(/^wrong\.md.*Expected 2 arguments/)]);
});

test('a wrong link, command, flag or key is caught', () => {
  const text = '[a](none.md) [b](logs.md#none) [c](logs.md#codex) `touchstone hook on` `scan --yes` `judge --yes`';
  const page = readPage('docs/reference/wrong.md', text);
  expect(brokenLinks(page)).toEqual(['none.md', 'logs.md#none']);
  expect(commandFaults(page, program)).toEqual(['hook on: no command on', 'scan --yes: no flag --yes']);
  expect(() => loadYaml('colour: red')).toThrow(/colour/);
});
