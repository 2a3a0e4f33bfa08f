import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RESOURCES_FILE, type ResourceSample } from '@touchstone/views';
import { toLine } from '../bundle/python-json.js';

/** Returns the function that adds to a bundle's samples. A failure is said, and does not stop the run. */
export function openResourceFile(folder: string, warn: (message: string) => void): (sample: ResourceSample) => void {
  const path = join(folder, RESOURCES_FILE);
  let first = true;
  return (sample) => {
    try {
      const torn = first && existsSync(path) && (readFileSync(path).at(-1) ?? 0x0a) !== 0x0a;
      first = false;
      appendFileSync(path, `${torn ? '\n' : ''}${toLine(sample)}`);
    } catch {
      warn(`${path} cannot be written, so samples of the host are missing from it.`);
    }
  };
}
