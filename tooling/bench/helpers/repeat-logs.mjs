import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const UUID = /\b[\da-f]{8}(?=(?:-[\da-f]{4}){3}-[\da-f]{12}\b)/g;
// Codex's records have no uuid, and are known by their time and their call's id.
const YEAR = /(?<="timestamp": ?")\d{4}/g;
const CALL_ID = /(?<="(?:call|toolu|msg)_)\w{8}/g;

/** The logs below a folder that are not empty, with their bytes as Latin-1 text. */
export function readLogs(folder) {
  const logs = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.jsonl'))
    .sort()
    .map((name) => ({ name, text: readFileSync(join(folder, name), 'latin1') }))
    .filter(({ text }) => text !== '');
  if (logs.length === 0) throw new Error(`There is no .jsonl log in ${folder}.`);
  return logs;
}

/** The same text under the ids of another copy, so that it does not pass for a fork. Its length is kept. */
export function withFreshIds(text, copy) {
  const mask = createHash('sha256').update(String(copy)).digest().readUInt32BE();
  const hex = (number) => (number >>> 0).toString(16).padStart(8, '0');
  return text
    .replace(UUID, (start) => hex(Number.parseInt(start, 16) ^ mask))
    .replace(CALL_ID, (start) => hex(Number.parseInt(start, 36) ^ mask))
    .replace(YEAR, (year) => String(year - (copy % 1000)).padStart(4, '0'));
}

/** Writes copies of `logs` below `folder` until there are `bytes` or `files` of them, and says how many there are. */
export function repeatLogs(logs, folder, { bytes = Number.POSITIVE_INFINITY, files = Number.POSITIVE_INFINITY }) {
  const written = { bytes: 0, files: 0 };
  while (written.bytes < bytes && written.files < files) {
    const { name, text } = logs[written.files % logs.length];
    const copy = Math.floor(written.files / logs.length);
    const fresh = withFreshIds(name, copy);
    const path = join(folder, fresh === name ? join(`copy-${copy}`, name) : fresh);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, withFreshIds(text, copy), 'latin1');
    written.bytes += text.length;
    written.files++;
  }
  return written;
}
