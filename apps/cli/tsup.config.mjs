import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { inlinePage } from '../../packages/views/build/inline-page.mjs';

const shared = {
  target: 'node20',
  esbuildOptions(options) {
    options.conditions = ['@touchstone/source'];
  },
};

const parserLicence = readFileSync(new URL('../../packages/insights/node_modules/unbash/LICENSE', import.meta.url));
const guardBanner = `/* eslint-disable */
/*
Written by \`touchstone fix\` (MIT licence). It holds an agent's tool calls against touchstone-rules.json, in this
folder, and runs none of them. Edit the rules there; this file is the same in every project.

It includes the shell parser unbash:

${parserLicence}*/`;

export default defineConfig([
  // Everything but better-sqlite3 is bundled. Splitting lets each command load only what it needs.
  {
    ...shared,
    entry: ['src/touchstone.ts'],
    format: 'esm',
    splitting: true,
    esbuildPlugins: [inlinePage],
    // The builds run side by side.
    clean: ['!hook-run.cjs', '!guard-script.cjs', '!scan-thread.cjs', '!judge-idle.cjs'],
    // Bundled CommonJS libraries call require() for Node's own modules.
    banner: {
      js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
    },
  },
  // `hook run` is one CommonJS file, which Node loads much sooner than a chain of modules.
  { ...shared, entry: ['src/commands/hook-run.ts'], format: 'cjs' },
  // So is the check for a `judge` with nothing new.
  { ...shared, entry: ['src/commands/judge-idle.ts'], format: 'cjs', minify: true, esbuildPlugins: [inlinePage] },
  // Each thread of `scan` loads this, so it holds the readers and nothing else.
  { ...shared, entry: ['src/scan-thread.ts'], format: 'cjs', esbuildPlugins: [inlinePage] },
  // `fix --apply` copies this into a project, where it must run by itself.
  { ...shared, entry: ['src/guard-script.ts'], format: 'cjs', banner: { js: guardBanner } },
]);
