import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { expect, onTestFinished, test, vi } from 'vitest';
import { label, record, scratchFolder, troubled } from './__fixtures__/judging.js';

const source = dirname(fileURLToPath(import.meta.url));
const page = readFileSync(join(source, '../../../docs/library.md'), 'utf8');
const [logExample, scriptedExample] = Array.from(page.matchAll(/^```js\n([\s\S]*?)^```/gm), ([, code]) => code);

/** Runs an example against this package's source, and returns what it printed. */
async function run(code) {
  const file = join(scratchFolder(), 'example.mjs');
  const entry = (_, name = 'index') => JSON.stringify(join(source, `${name}.ts`));
  writeFileSync(file, code.replace(/'@touchstone\/judge(?:\/(testing))?'/g, entry));
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import(file);
  return log.mock.calls.map((words) => words.join(' '));
}

test("the manual's first example judges a log through a server", async () => {
  const replies = [{ records: [record()] }, { labels: [label()] }];
  const server = await startStandIn(() => ({ json: replies.shift() }));
  onTestFinished(() => server.close());
  const path = troubled().write(join(scratchFolder(), 'one.jsonl'));
  const code = logExample
    .replace('http://127.0.0.1:11434', server.url)
    .replace("'session.jsonl'", JSON.stringify(path));
  expect(await run(code)).toEqual([expect.stringMatching(/^execution-error git push .* Do not force-push\.$/)]);
});

test("the manual's scripted example prints what the page says", async () => {
  expect(await run(scriptedExample)).toEqual([scriptedExample.match(/\/\/ (.*)\n$/)[1]]);
});

/** The folder of every package that installing this one brings, by name. */
function installed(folder, found = new Map()) {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  if (found.has(manifest.name)) return found;
  found.set(manifest.name, { folder, manifest });
  for (const name of Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })) {
    let above = folder;
    while (!existsSync(join(above, 'node_modules', name)) && above !== dirname(above)) above = dirname(above);
    installed(realpathSync(join(above, 'node_modules', name)), found);
  }
  return found;
}

test('no database or native module is installed or imported', () => {
  const packages = installed(dirname(source));
  expect([...packages.keys()]).toEqual(expect.arrayContaining(['@touchstone/models', 'zod']));
  for (const [name, { folder, manifest }] of packages) {
    expect(name).not.toMatch(/sqlite|kysely|ledger/);
    const files = readdirSync(folder, { recursive: !name.startsWith('@touchstone/') });
    expect(files.filter((file) => /\.node$|binding\.gyp$/.test(file))).toEqual([]);
    if (!name.startsWith('@touchstone/')) continue;

    for (const file of readdirSync(join(folder, 'src'), { recursive: true })) {
      if (!file.endsWith('.ts') || /\.test\.ts$|__fixtures__/.test(file)) continue;
      const code = readFileSync(join(folder, 'src', file), 'utf8').replace(/^import type .*$/gm, '');
      for (const [, imported] of code.matchAll(/(?:\bfrom |\bimport\(?\s?)'((?:@[\w-]+\/)?[\w:-]+)[^']*'/g)) {
        expect(imported).not.toMatch(/sqlite/);
        if (!isBuiltin(imported)) expect(manifest.dependencies, `${name}: ${file}`).toHaveProperty([imported]);
      }
    }
  }
});
