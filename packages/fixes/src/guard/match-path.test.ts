import { readShell } from '@touchstone/shell';
import { expect, test } from 'vitest';
import { fitsPath, placePath } from './match-path.js';

const windows = { root: 'C:\\Users\\Ann\\app', cwd: 'c:\\users\\ann\\app\\src', home: 'C:\\Users\\Ann' };

test.each([
  ['..\\.env', '.env'],
  ['c:\\users\\ann\\APP\\Docs\\a.md', 'Docs/a.md'],
  ['/c/Users/Ann/app/.env', '.env'],
  ['~\\.ssh\\config', '~/.ssh/config'],
  ['$env:USERPROFILE\\.ssh', '~/.ssh'],
  ['D:\\Users\\Ann\\app\\.env', '/D:/Users/Ann/app/.env'],
  ['C:\\Users\\Ann\\apple', '~/apple'],
])('on Windows, %s is %s', (path, placed) => {
  expect(placePath(path, windows)).toBe(placed);
});

test('elsewhere, /c is a folder and case tells folders apart', () => {
  const place = { root: '/c/app', cwd: '/c/app', home: '/home/ann' };
  expect(['/c/app/a', '/c/APP/a'].map((path) => placePath(path, place))).toEqual(['a', '/c/APP/a']);
});

test('a path with a drive letter in a command is absolute', () => {
  const { deletes } = readShell('cd lib && rm C:/Users/Ann/app/.env');
  expect(deletes.map((path) => placePath(path, windows))).toEqual(['.env']);
});

test('a rule ignores case where the file system does', () => {
  expect(['darwin', 'win32', 'linux'].map((system) => fitsPath('.ENV', '.env', system))).toEqual([true, true, false]);
});
