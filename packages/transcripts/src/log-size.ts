import { type Stats, statSync } from 'node:fs';
import { decompress } from './decompress.js';
import { pathError } from './errors.js';
import { isCompressed } from './log-key.js';

const measured = new Map<string, { readonly version: string; readonly size: number }>();

function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw pathError(path, error);
  }
}

/** How many bytes a log holds. An archive is read through once to tell, and is refused if it is damaged. */
export async function logSize(path: string): Promise<number> {
  const stats = statOf(path);
  if (!isCompressed(path)) return stats.size;
  const version = `${stats.size} ${stats.ctimeMs}`;
  const known = measured.get(path);
  if (known?.version === version) return known.size;
  let size = 0;
  for await (const piece of decompress(path)) size += piece.length;
  measured.set(path, { version, size });
  return size;
}
