import { existsSync, statSync } from 'node:fs';
import { join, resolve, win32 } from 'node:path';
import { readTextFile } from '@touchstone/config';
import { InputError, orUndefined } from '@touchstone/host';
import { parseLine } from '@touchstone/views';
import { z } from 'zod';
import { FILES, replaceFile } from './files.js';
import { quotable } from './rows.js';

const MAX_MANIFEST_BYTES = 8 * 1024 * 1024;

const manifestSchema = z
  .looseObject({
    pack_id: z.string(),
    pack_version: quotable(),
    pack_path: z.string(),
    /** Of the copy in the bundle. Only Touchstone's own bundles have it. */
    pack_sha256: z.string(),
    models: z.array(z.looseObject({ id: z.string(), quant: z.string().optional(), label: z.string().optional() })),
    variants: z.array(z.string()),
    host: z.record(z.string(), z.unknown()),
    sampling: z.looseObject({ temperature: quotable(), seed: quotable() }).partial(),
    date: z.string(),
    machine: z.string(),
    judge: z
      .looseObject({ model: z.string(), endpoint: z.string(), temperature: quotable().nullable() })
      .partial()
      .nullable(),
  })
  .partial();

/** `bundle.json`. Any key may be absent, and unknown ones are kept. */
export type Manifest = z.output<typeof manifestSchema>;

/** An interrupted run of the Python tool has no manifest, which reads as an empty one. */
export function readManifest(folder: string): Manifest {
  const path = join(folder, FILES.manifest);
  if (!existsSync(path)) return {};
  const { data, error } = manifestSchema.safeParse(parseLine(readTextFile(path, { limit: MAX_MANIFEST_BYTES })));
  if (!data) {
    const field = error.issues[0]?.path.join('.');
    const fault = field
      ? `has a ${field} of the wrong type`
      : 'is not a JSON object (JSON allows no comment or trailing comma)';
    throw new InputError(`${path} ${fault}; mend it, or move it away and give --pack.`);
  }
  if (data.kind === 'tools') throw new InputError(`${folder} is a tool-calling bundle; only rubric bundles are read.`);
  return data;
}

export function writeManifest(folder: string, manifest: Manifest): void {
  replaceFile(join(folder, FILES.manifest), `${JSON.stringify(manifest, null, 2)}\n`);
}

function isFile(path: string): boolean {
  return orUndefined(() => statSync(path).isFile()) ?? false;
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
