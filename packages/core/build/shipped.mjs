// The files that core reads at run time from dist/, for its own build and for that of any program that bundles it.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const from = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const guardBanner = `/* eslint-disable */
/*
Written by \`touchstone fix\` (MIT licence). It holds an agent's tool calls against touchstone-rules.json, in this
folder, and runs none of them. Edit the rules there; this file is the same in every project.

It includes the shell parser unbash:

${readFileSync(from('../shell/node_modules/unbash/LICENSE'))}*/`;

const BUNDLED = {
  shell: ['unbash'],
  checks: ['picomatch', 're2js', 'yaml', 'zod'],
  config: ['fastest-levenshtein'],
};

function licenceOf(owner, name) {
  const folder = from(`../${owner}/node_modules/${name}/`);
  const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
  return `${name}:\n\n${readFileSync(folder + file, 'utf8').trim()}`;
}

const checksBanner = `/* eslint-disable */
/*
Written by Touchstone (MIT licence). It holds an agent's tool calls against checks.yaml, in this folder, and runs
none of them. Edit the checks there; this file is the same in every project.

It includes these libraries.

${Object.entries(BUNDLED)
  .flatMap(([owner, names]) => names.map((name) => licenceOf(owner, name)))
  .join('\n\n')}
*/`;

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
  script('scan-thread'),
  // `checks install` copies this into a project. It runs at each of an agent's calls, and starts sooner for being small.
  { ...script('checks-script'), banner: { js: checksBanner }, minify: true },
  // `fix --apply` copies this into a project, where it must run by itself.
  {
    ...script('guard-script'),
    banner: { js: guardBanner },
    onSuccess: async () => cpSync(from('templates'), 'dist/templates', { recursive: true }),
  },
];
