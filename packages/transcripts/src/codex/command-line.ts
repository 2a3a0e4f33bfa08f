import { asText } from '../json.js';

const SHELL = /(?:^|[\\/])(?:(?:ba|z|da|k|fi)?sh|pwsh|powershell|cmd)(?:\.exe)?$/i;
const SCRIPT_FLAG = /^(?:-[il]*c[il]*|-command|\/c)$/i;

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command as it would be typed: the script of `bash -lc SCRIPT`, or else the arguments, quoted. */
export function commandLine(command: unknown): string {
  if (!Array.isArray(command)) return asText(command);
  const words = command.map((word) => (typeof word === 'number' ? String(word) : asText(word)));
  const onlyFlags = words.slice(1, -1).every((word) => /^(?:-|\/\w$)/.test(word));
  const wrapped = words.length >= 3 && SHELL.test(words[0] ?? '') && SCRIPT_FLAG.test(words.at(-2) ?? '') && onlyFlags;
  return wrapped ? (words.at(-1) ?? '') : words.map(quoted).join(' ');
}
