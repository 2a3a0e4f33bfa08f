import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '@touchstone/host';

const MAX_BYTES = 8 * 1024 * 1024;

/** A file's text. One that cannot be read gives the agent nothing either. */
export function textAt(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? decodeText(readFileSync(path)) : '';
  } catch {
    return '';
  }
}
