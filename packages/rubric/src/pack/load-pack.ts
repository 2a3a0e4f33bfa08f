import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type ReadYamlOptions, readYamlFile } from '@touchstone/config';
import { absolutePath } from '@touchstone/host';
import { type Pack, packSchema } from './pack-schema.js';

export interface LoadedPack {
  readonly pack: Pack;
  readonly path: string;
  /** The SHA-256 of the file, as `sha256sum` gives it. */
  readonly sha256: string;
  /** A hash of what the pack says. Comments, layout and line ends do not change it. */
  readonly digest: string;
}

export function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Reads a pack, or throws an `InputError` that lists its mistakes by file, line and field. */
export function loadPack(given: string, { onWarning = () => {} }: ReadYamlOptions = {}): LoadedPack {
  const pack = readYamlFile(given, packSchema, { onWarning });
  const path = absolutePath(given);
  return { pack, path, sha256: sha256(readFileSync(path)), digest: sha256(JSON.stringify(pack)) };
}
