import { createTextFileResource } from 'cspell-io';
import { orUndefined } from './errors.js';

/** The library does not name the encoding that it chose, but the way it reads the bytes of `ab` shows it. */
const READINGS: Readonly<Record<string, string>> = { '\u6261': 'utf-16le', '\u6162': 'utf-16be' };

/**
 * The encoding of a text that starts with these bytes, as `TextDecoder` names it. The library goes by the first two,
 * so it never takes UTF-8 text for something else, as detectors that go by statistics do.
 */
export function encodingOf(start: Buffer): string {
  const content = Buffer.concat([start.subarray(0, 2), Buffer.from('ab')]);
  // It tries to unpack gzip, which is no text.
  const text = orUndefined(() => createTextFileResource({ url: new URL('data:,'), content }).getText());
  return READINGS[text?.slice(-1) ?? ''] ?? 'utf-8';
}

/**
 * Decodes UTF-8, or UTF-16 in either order, with or without a byte-order mark, which is dropped. Line ends stay.
 * A damaged character becomes U+FFFD, or with `fatal` throws a `TypeError`.
 */
export function decodeText(bytes: Buffer, { fatal = false }: { readonly fatal?: boolean } = {}): string {
  return new TextDecoder(encodingOf(bytes), { fatal }).decode(bytes);
}
