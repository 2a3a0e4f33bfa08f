/** A path as one word of a command that the person can paste. */
export function shellWord(path: string): string {
  if (process.platform === 'win32') return /^[\p{L}\p{N}_.:/\\-]+$/u.test(path) ? path : `"${path}"`;
  return /^[\p{L}\p{N}_.:/-]+$/u.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
