// The baseline for `scan`: one thread that reads each log below a folder, splits it and parses each line.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder] = process.argv.slice(2);
let parsed = 0;
for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl'))) {
  const bytes = readFileSync(join(folder, name));
  for (let from = 0; from < bytes.length; ) {
    const to = bytes.indexOf(0x0a, from) + 1 || bytes.length;
    try {
      JSON.parse(bytes.toString('utf8', from, to));
      parsed++;
    } catch {
      // Real logs have blank and broken lines.
    }
    from = to;
  }
}
console.log(parsed);
