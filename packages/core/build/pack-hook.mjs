// Gives src/scripts/checks-script.ts its two programs, each as a last line, and the licences of every library in them.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const source = (path) => fileURLToPath(new URL(`../../checks/src/${path}`, import.meta.url));
const READER = './language/schema.js';

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
  if (!file) throw new Error(`${name} has no licence file, so it cannot go into the hook's script.`);
  return `${name} ${version}:\n\n${readFileSync(join(folder, file), 'utf8').trim()}`;
}

const bannerOf = (libraries) => `/* eslint-disable */
/*
Written by Touchstone (MIT licence). It holds an agent's tool calls against checks.yaml, in this folder, and runs
none of them. Edit the checks there; this file is the same in every project.

It includes these libraries.

${[...new Set(libraries)].map(licenceOf).sort().join('\n\n')}
*/`;

/** zod's other languages would be a quarter of the file. */
const englishOnly = {
  name: 'english-only',
  setup: (bundler) => bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export {}' })),
};

export const packHook = {
  name: 'pack-hook',
  async setup({ esbuild, initialOptions }) {
    const bundle = (path) =>
      esbuild.build({
        entryPoints: [source(path)],
        plugins: [englishOnly],
        external: [READER],
        conditions: ['@touchstone/source'],
        platform: 'node',
        target: 'node20',
        supported: { 'dynamic-import': false },
        bundle: true,
        minify: true,
        metafile: true,
        write: false,
      });
    const builds = await Promise.all(['run-hook.ts', READER].map(bundle));
    const lines = builds.map(({ outputFiles }) => `//:${JSON.stringify(outputFiles[0].text)}`);
    const inputs = builds.flatMap(({ metafile }) => Object.entries(Object.values(metafile.outputs)[0].inputs));
    const libraries = inputs.flatMap(
      ([path, { bytesInOutput }]) => (bytesInOutput && /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0]) || [],
    );
    const hash = createHash('sha256').update(lines.join()).digest('hex').slice(0, 16);
    initialOptions.define = { ...initialOptions.define, PROGRAMS_HASH: JSON.stringify(hash) };
    initialOptions.footer = {
      js: ['// The hook, and its reader of checks.yaml, which the code above runs.', ...lines].join('\n'),
    };
    initialOptions.banner = { js: bannerOf(libraries.map((path) => resolve(path))) };
  },
};
