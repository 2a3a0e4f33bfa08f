import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from '@touchstone/test-kit/scratch';
import { expect, onTestFinished, test } from 'vitest';
import { writeAtomically } from './write-file.js';

function oldFile() {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  return { home: scratch.home, old: scratch.write('old', 'old') };
}

test('writes a private file, through no link at its path or at its draft', () => {
  const { home, old } = oldFile();
  for (const name of ['file', 'draft']) symlinkSync(old, join(home, name));
  const file = join(home, 'file');
  writeAtomically(file, 'new', { draftName: 'draft' });
  expect([old, file].map((path) => readFileSync(path, 'utf8'))).toEqual(['old', 'new']);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(home).sort()).toEqual(['file', 'old']);
});

test('leaves the old content and no draft when it fails', () => {
  const { home, old } = oldFile();
  expect(() => writeAtomically(old, 'new', { beforeRename: () => expect.fail('no room') })).toThrow('no room');
  expect(readFileSync(old, 'utf8')).toBe('old');
  expect(readdirSync(home)).toEqual(['old']);
});
