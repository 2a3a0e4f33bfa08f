// The files that core reads at run time from dist/, for its own build and for that of any program that bundles it.
import { cpSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { packHook } from './pack-hook.mjs';

const from = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const guardBanner = `/* eslint-disable */
/*
Written by \`touchstone fix\` (MIT licence). It holds an agent's tool calls against touchstone-rules.json, in this
folder, and runs none of them. Edit the rules there; this file is the same in every project.

It includes the shell parser unbash:

${readFileSync(from('../shell/node_modules/unbash/LICENSE'))}*/`;

const script = (name) => ({
  entry: [from(`src/scripts/${name}.ts`)],
  format: 'cjs',
  target: 'node20',
  noExternal: [/./],
  esbuildOptions(options) {
    options.conditions = ['@touchstone/source'];
  },
});

/** Builds for tsup. */
export const shippedBuilds = [
  // Each thread of `scan` loads this, so it holds the readers and nothing else.
  { ...script('scan-thread'), shims: true },
  // `checks install` copies this into a project.
  { ...script('checks-script'), esbuildPlugins: [packHook] },
  // `fix --apply` copies this into a project, where it must run by itself.
  {
    ...script('guard-script'),
    banner: { js: guardBanner },
    onSuccess: async () => cpSync(from('templates'), 'dist/templates', { recursive: true }),
  },
];
