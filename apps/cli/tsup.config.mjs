import { defineConfig } from 'tsup';
import { inlinePage } from '../../packages/views/build/inline-page.mjs';

const shared = {
  target: 'node20',
  esbuildOptions(options) {
    options.conditions = ['@touchstone/source'];
  },
};

export default defineConfig([
  // Everything but better-sqlite3 is bundled. Splitting lets each command load only what it needs.
  {
    ...shared,
    entry: ['src/touchstone.ts'],
    format: 'esm',
    splitting: true,
    esbuildPlugins: [inlinePage],
    // The two builds run side by side.
    clean: ['!hook-run.cjs'],
    // Bundled CommonJS libraries call require() for Node's own modules.
    banner: {
      js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
    },
  },
  // `hook run` is one CommonJS file, which Node loads much sooner than a chain of modules.
  { ...shared, entry: ['src/commands/hook-run.ts'], format: 'cjs' },
]);
