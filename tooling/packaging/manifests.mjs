import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../', import.meta.url));

export const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

export const isOurs = (folder) => manifestOf(folder).name.startsWith('@touchstone/');

/** Node's own resolver will not give the folder of a package that does not export its manifest. */
export function locate(name, from) {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return realpathSync(folder);
  if (dirname(from) === from) throw new Error(`${name} is not installed: run \`pnpm install\`.`);
  return locate(name, dirname(from));
}

/** The folders of a package and of all that it needs. `needs` gives the names that a manifest asks for. */
export function withDependencies(folder, needs) {
  const folders = new Set([folder]);
  for (const from of folders) for (const name of needs(manifestOf(from))) folders.add(locate(name, from));
  return [...folders];
}
