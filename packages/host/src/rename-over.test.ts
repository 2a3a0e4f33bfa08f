import { renameSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { renameOver } from './write-file.js';

vi.mock('node:fs');

function attempts(platform, code, failures) {
  let count = 0;
  vi.mocked(renameSync).mockImplementation(() => {
    if (++count <= failures) throw Object.assign(new Error(code), { code });
  });
  try {
    renameOver('draft', 'file', platform);
    return [count, 'renamed'];
  } catch (error) {
    return [count, error.code];
  }
}

test('waits for a file that is held open on Windows, but not for ever', () => {
  expect(attempts('win32', 'EPERM', 2)).toEqual([3, 'renamed']);
  expect(attempts('win32', 'EBUSY', 100)).toEqual([8, 'EBUSY']);
});

test('fails at once for another cause, or on another system', () => {
  expect(attempts('win32', 'ENOENT', 1)).toEqual([1, 'ENOENT']);
  expect(attempts('linux', 'EPERM', 1)).toEqual([1, 'EPERM']);
});
