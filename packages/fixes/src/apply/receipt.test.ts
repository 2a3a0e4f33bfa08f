import { readdirSync, readFileSync } from 'node:fs';
import { parseCommand } from '@touchstone/shell';
import { Scratch } from '@touchstone/test-kit/scratch';
import { expect, it, onTestFinished } from 'vitest';
import { hookRemedy } from '../derive/choose-remedy.js';
import { ProjectFiles } from './project-files.js';
import { makeReceipt, undoReceipt } from './receipt.js';
import { stageRemedy } from './stage-remedy.js';

const REMEDIES = [
  hookRemedy('guard', [{ type: 'command', command: parseCommand(['git', 'push']), decision: 'deny' }]),
  hookRemedy('guard', [{ type: 'path', path: 'dist', access: 'write', decision: 'deny' }]),
  hookRemedy('check', [{ type: 'required', command: parseCommand(['make', 'test']) }]),
  { kind: 'rule', line: 'Be brief.' },
  { kind: 'rule', line: 'Be kind.' },
  { kind: 'rule', line: 'Validate input.', folder: 'src/api' },
];

it.each([
  ['first to last', (receipts) => receipts],
  ['last to first', (receipts) => receipts.toReversed()],
])('several fixes are undone %s, to the byte', (_, order) => {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  const texts = ['{ "hooks": { "Stop": [ ] } }', 'No line end'];
  const paths = ['.claude/settings.json', 'CLAUDE.md'].map((file, index) => scratch.write(file, texts[index]));
  const receipts = [];
  for (const remedy of REMEDIES) {
    const files = new ProjectFiles(scratch.home);
    const { additions } = stageRemedy(remedy, { files, agents: ['claude-code'], incidents: [], script: '// script' });
    expect(additions).toHaveLength(1);
    receipts.push(makeReceipt(files, additions, receipts));
    files.save();
  }
  for (const receipt of order(receipts)) {
    const files = new ProjectFiles(scratch.home);
    undoReceipt(files, receipt);
    files.save();
    for (const folder of receipt.folders) files.removeIfEmpty(folder);
  }
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(texts);
  expect(readdirSync(scratch.home, { recursive: true })).toHaveLength(3);
});
