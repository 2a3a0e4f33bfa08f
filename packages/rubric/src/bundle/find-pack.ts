import { statSync } from 'node:fs';
import { join, resolve, win32 } from 'node:path';
import { InputError } from '@touchstone/host';
import { FILES } from './files.js';
import type { Manifest } from './manifest.js';

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Finds a bundle's pack: its own copy, then `pack_path`, then a file of that name in the bundle or in `packs/`. */
export function findPack(folder: string, { pack_path: recorded, pack_id: id }: Manifest): string {
  // The Windows rules know both separators, and the path may come from either kind of machine.
  const names = [recorded, id && `${id}.yaml`, id && `${id}.yml`].flatMap((name) =>
    name ? [win32.basename(name)] : [],
  );
  const folders = [
    folder,
    ...[folder, '.', join(folder, '..'), join(folder, '..', '..')].map((at) => join(at, 'packs')),
  ];
  const found = [
    join(folder, FILES.pack),
    ...(recorded ? [recorded, resolve(folder, recorded)] : []),
    ...folders.flatMap((at) => names.map((name) => join(at, name))),
  ].find(isFile);
  if (found) return found;
  const tried = recorded ? `at ${recorded}, in the bundle or in packs/` : 'in the bundle or in packs/';
  throw new InputError(`The pack of ${folder} is not ${tried}; give its path with --pack.`);
}
