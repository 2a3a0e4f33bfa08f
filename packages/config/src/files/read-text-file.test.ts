import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refusal, scratch } from '../__fixtures__/scratch.js';
import { readTextFile } from './read-text-file.js';

const text = 'name: café\nnext: 🙂\n';
const read = (content, limit = 100) => readTextFile(join(scratch({ file: content }), 'file'), { limit });

test.each([
  ['a byte-order mark', `\ufeff${text}`],
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['UTF-16 from PowerShell', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['UTF-16 with no mark', Buffer.from(text, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
])('reads %s', (_, content) => {
  expect(read(content)).toBe(text);
});

test('the limit is exact', () => {
  expect(read('12345', 5)).toBe('12345');
  expect(refusal(() => read('123456', 5))).toContain('over the limit of 5 bytes');
});

test('names why a file cannot be read', () => {
  const folder = scratch();
  expect(refusal(() => readTextFile(folder, { limit: 1 }))).toContain('is a folder');
  expect(refusal(() => readTextFile(join(folder, 'none'), { limit: 1 }))).toContain('none does not exist');
  expect(refusal(() => read(Buffer.from('café au lait', 'latin1')))).toContain('save it as UTF-8');
});

test.skipIf(!process.getuid?.())('names a lack of permission', () => {
  const file = join(scratch({ file: text }), 'file');
  chmodSync(file, 0);
  expect(refusal(() => readTextFile(file, { limit: 100 }))).toContain('permission');
});
