// Counts what is masked in a folder of logs, and prints a seeded sample of each kind to be read for needless masks.
// The sample shows the masked values, so keep the output as private as the logs.
// Usage, after a build: node tooling/bench/redact-sample.mjs FOLDER [PER_KIND] [SEED]
import { createHash } from 'node:crypto';
import { createRedactor, MASK_PATTERN } from '../../packages/redact/dist/index.js';
import { logStrings } from './redact-logs.mjs';

const [folder, perKind = '50', seed = '1'] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node tooling/bench/redact-sample.mjs FOLDER [PER_KIND] [SEED]');
  process.exit(2);
}

/** Recovers what each marker replaced, by lining up the text between the markers with the original. */
function* masksIn(text, masked) {
  const kept = masked.split(MASK_PATTERN);
  let start = kept[0].length;
  for (const [index, marker] of (masked.match(new RegExp(MASK_PATTERN, 'g')) ?? []).entries()) {
    const next = kept[index + 1];
    const end = index + 2 === kept.length ? text.length - next.length : text.indexOf(next, start + 1);
    const value = text.slice(start, end);
    const context = `${text.slice(Math.max(0, start - 50), start)}«${value.slice(0, 80)}»${text.slice(end, end + 30)}`;
    if (value !== marker) yield { marker, value, context };
    start = end + next.length;
  }
}

const redactor = createRedactor();
const strings = logStrings(folder);
const tally = {};
const byMarker = new Map();
for (const text of strings) {
  const masked = redactor.redact(text, tally);
  for (const mask of masked === text ? [] : masksIn(text, masked)) {
    if (!byMarker.has(mask.marker)) byMarker.set(mask.marker, []);
    const masks = byMarker.get(mask.marker);
    masks.push({ ...mask, order: createHash('sha256').update(`${seed}:${masks.length}`).digest('hex') });
  }
}

console.log(`${strings.length} strings, ${strings.reduce((sum, text) => sum + text.length, 0)} characters`, tally);
for (const [marker, masks] of byMarker) {
  const values = new Map();
  for (const { value } of masks) values.set(value, (values.get(value) ?? 0) + 1);
  const commonest = [...values].sort((a, b) => b[1] - a[1]).slice(0, 40);
  console.log(`\n${marker}: ${masks.length} masks of ${values.size} values`);
  console.log(commonest.map(([value, count]) => `${count} × ${JSON.stringify(value.slice(0, 40))}`).join(', '));
  masks.sort((a, b) => a.order.localeCompare(b.order));
  for (const { context } of masks.slice(0, Number(perKind))) console.log(`  ${JSON.stringify(context)}`);
}
