/** The encoding that a text's first two bytes show. Windows PowerShell's `>` writes UTF-16. */
export function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Decodes UTF-8 or UTF-16 without its byte-order mark. A damaged character becomes U+FFFD, and line ends stay. */
export function decodeText(bytes: Buffer): string {
  // A crash can leave zeros at the start of a UTF-8 file, which are no sign of UTF-16.
  const isPadded = bytes[0] === 0 && bytes[2] !== 0;
  return new TextDecoder(isPadded ? 'utf-8' : encodingOf(bytes)).decode(bytes);
}
