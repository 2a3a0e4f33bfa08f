// `@touchstone/views/assets` in its source form: importing it builds the page, so a test needs no build step.
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const folder = new URL('../src/page/', import.meta.url);

const { outputFiles } = await build({
  absWorkingDir: fileURLToPath(folder),
  entryPoints: ['main.tsx'],
  outfile: 'page.js',
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['chrome111', 'firefox121', 'safari16.4'],
  write: false,
});
const output = (name) => outputFiles.find(({ path }) => path.endsWith(name)).text;

export const html = await readFile(new URL('index.html', folder), 'utf8');
export const script = output('page.js');
export const style = output('page.css');
