import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { shippedBuilds } from '../../packages/core/build/shipped.mjs';
import { inlinePage } from '../../packages/views/build/inline-page.mjs';

const shared = {
  target: 'node20',
  esbuildOptions(options) {
    options.conditions = ['@touchstone/source'];
  },
};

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
    shims: true,
    minify: true,
    esbuildPlugins: [inlinePage],
  },
  ...shippedBuilds,
]);
