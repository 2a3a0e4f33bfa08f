import { defineConfig } from 'tsup';

// Everything but better-sqlite3 is bundled. Splitting lets each command load only what it needs.
export default defineConfig({
  entry: ['src/touchstone.ts'],
  format: 'esm',
  target: 'node20',
  splitting: true,
  clean: true,
  esbuildOptions(options) {
    options.conditions = ['@touchstone/source'];
  },
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
});
