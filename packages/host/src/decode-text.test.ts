import { expect, test } from 'vitest';
import { decodeText, encodingOf } from './decode-text.js';

const text = '{"name":"Zoë 🙂"}\r\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['utf-8', Buffer.from(text), text],
  ['utf-8', Buffer.from(`\ufeff${text}`), text],
  ['utf-8', Buffer.from('aé').subarray(0, -1), 'a\ufffd'],
  ['utf-8', Buffer.from(`\0\0\0${text}`), `\0\0\0${text}`],
  ['utf-8', Buffer.alloc(0), ''],
  ['utf-16le', utf16(text), text],
  ['utf-16le', utf16(`\ufeff${text}`), text],
  ['utf-16be', utf16(text).swap16(), text],
  ['utf-16be', utf16(`\ufeff${text}`).swap16(), text],
])('reads %s (%#)', (encoding, bytes, expected) => {
  expect([encodingOf(bytes), decodeText(bytes)]).toEqual([encoding, expected]);
});
