// Measures each row beside its baseline, and prints the ratio, the aim and whether it holds.
// Usage, after a build: pnpm bench [ROW…] [--scale F] [--logs DIR] [--json] (TOUCHSTONE_BIN names another build)
//
// A row is a module in rows/ whose default export takes a `Bench` (helpers/bench.mjs) and returns comparisons:
//   { work, value, baseline, against, unit, atMost | atLeast, note? }  the aim is for value / baseline
//   { work, value, unit, atMost | atLeast, note? }                     the aim is for the value itself
//   { work, skipped }                                                  why it could not be measured
import { existsSync, readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Bench, PROGRAM } from './helpers/bench.mjs';
import { describe, withVerdict } from './helpers/comparison.mjs';

const ROWS = readdirSync(new URL('rows/', import.meta.url))
  .filter((name) => name.endsWith('.mjs'))
  .map((name) => name.slice(0, -'.mjs'.length));
const USAGE = `Usage: pnpm bench [ROW…] [--scale F] [--logs DIR] [--json]\nRows: ${ROWS.join(', ')}`;

function refuse(reason) {
  console.error(`${reason}\n${USAGE}`);
  process.exit(2);
}

function readFlags() {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
  try {
    return parseArgs({ allowPositionals: true, options: { scale: text, logs: text, json: flag, help: flag } });
  } catch (error) {
    return refuse(error.message);
  }
}

async function measure(row, options) {
  const bench = new Bench(options);
  const abandon = () => {
    bench.remove();
    process.exit(130);
  };
  process.once('SIGINT', abandon);
  try {
    const { default: run } = await import(`./rows/${row}.mjs`);
    return (await run(bench)).map(withVerdict);
  } catch (error) {
    return [{ work: row, failed: error.message, holds: false }];
  } finally {
    process.off('SIGINT', abandon);
    bench.remove();
  }
}

const { values, positionals } = readFlags();
const scale = Number(values.scale ?? 1);
if (values.help) {
  console.log(USAGE);
  process.exit(0);
}
for (const row of positionals) if (!ROWS.includes(row)) refuse(`There is no row "${row}".`);
if (!(scale > 0 && Number.isFinite(scale))) refuse('--scale must be a number above 0, such as 0.1.');
if (values.logs !== undefined && !existsSync(values.logs)) refuse(`--logs: ${values.logs} does not exist.`);
if (!existsSync(PROGRAM)) refuse(`${PROGRAM} does not exist: run "pnpm build" first.`);

const results = [];
for (const row of positionals.length > 0 ? positionals : ROWS) {
  const comparisons = await measure(row, { scale, logs: values.logs });
  results.push(...comparisons.map((comparison) => ({ row, ...comparison })));
  if (!values.json) console.log([row, ...comparisons.map(describe)].join('\n'));
}
if (values.json) console.log(JSON.stringify({ node: process.version, scale, results }, undefined, 2));
if (results.some(({ holds }) => holds === false)) process.exitCode = 1;
