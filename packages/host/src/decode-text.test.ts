import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { decodeStream, decodeText, encodingOf } from './decode-text.js';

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
])('reads %s alike whole and in chunks (%#)', async (encoding, bytes, expected) => {
  const chunks = Array.from({ length: bytes.length }, (_, at) => bytes.subarray(at * 3, at * 3 + 3));
  const pieces = await Readable.from(decodeStream(Readable.from(chunks))).toArray();
  expect([encodingOf(bytes), decodeText(bytes), pieces.join('')]).toEqual([encoding, expected, expected]);
});
