import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function collect(value, strings) {
  if (typeof value === 'string') strings.push(value);
  else if (value && typeof value === 'object') for (const child of Object.values(value)) collect(child, strings);
}

/** Every string value of every JSON line in the `.jsonl` files below a folder, in a fixed order. */
export function logStrings(folder) {
  const strings = [];
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  for (const file of files.sort()) {
    for (const line of readFileSync(join(folder, file), 'utf8').split('\n')) {
      try {
        collect(JSON.parse(line), strings);
      } catch {
        // Logs hold blank and half-written lines.
      }
    }
  }
  return strings;
}
