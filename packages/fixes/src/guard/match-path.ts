export { placePath } from '@touchstone/checks';

/** Whether a placed path is the pattern's file, or lies in its folder. `*` stays within a name, and `**` does not. */
export function fitsPath(path: string, pattern: string, platform: string = process.platform): boolean {
  if (/^[~/]/.test(path) !== /^[~/]/.test(pattern)) return false;
  const wild = (part: string): string => ({ '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*' })[part] ?? `\\${part}`;
  const flags = platform === 'darwin' || platform === 'win32' ? 'i' : '';
  return new RegExp(`^${pattern.replace(/\*\*\/|\*\*?|[.+?^${}()|[\]\\]/g, wild)}(?:/|$)`, flags).test(path);
}
