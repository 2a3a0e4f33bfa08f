import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { inlinePage } from '../../packages/views/build/inline-page.mjs';

const shared = {
  target: 'node20',
  esbuildOptions(options) {
    options.conditions = ['@touchstone/source'];
  },
};

const parserLicence = readFileSync(new URL('../../packages/shell/node_modules/unbash/LICENSE', import.meta.url));
const guardBanner = `/* eslint-disable */
/*
Written by \`touchstone fix\` (MIT licence). It holds an agent's tool calls against touchstone-rules.json, in this
folder, and runs none of them. Edit the rules there; this file is the same in every project.

It includes the shell parser unbash:

${parserLicence}*/`;

/** Keeps the rest of the program out of the entry, which loads it from the files of the other builds. */
const loadLater = {
  name: 'load-later',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/(?:main\.js|judge-idle\.cjs)$/ }, ({ path }) => ({
      path: path.replace(/\.js$/, '.mjs'),
      external: true,
    }));
  },
};

// The builds run side by side, so none of them can be the one that cleans.
const dist = new URL('dist/', import.meta.url);
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
// Installed hooks name touchstone.js, so its name cannot say that it is CommonJS.
writeFileSync(new URL('package.json', dist), '{ "type": "commonjs" }\n');

export default defineConfig([
  // The entry holds all of `hook run`.
  {
    ...shared,
    entry: ['src/touchstone.ts'],
    format: 'cjs',
    outExtension: () => ({ js: '.js' }),
    esbuildPlugins: [loadLater],
  },
  // Everything but better-sqlite3 is bundled. Splitting lets each command load only what it needs.
  {
    ...shared,
    entry: ['src/main.ts'],
    format: 'esm',
    outExtension: () => ({ js: '.mjs' }),
    splitting: true,
    esbuildPlugins: [inlinePage],
    // Bundled CommonJS libraries call require() for Node's own modules.
    banner: {
      js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
    },
  },
  // The check for a `judge` with nothing new is one CommonJS file, which Node loads much sooner than a chain of modules.
  {
    ...shared,
    entry: { 'judge-idle': 'src/judge/idle.ts' },
    format: 'cjs',
    minify: true,
    esbuildPlugins: [inlinePage],
  },
  // Each thread of `scan` loads this, so it holds the readers and nothing else.
  { ...shared, entry: ['src/scan-thread.ts'], format: 'cjs', esbuildPlugins: [inlinePage] },
  // `fix --apply` copies this into a project, where it must run by itself.
  { ...shared, entry: ['src/guard-script.ts'], format: 'cjs', banner: { js: guardBanner } },
]);
