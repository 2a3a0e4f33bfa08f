import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { absolutePath, InputError, orUndefined } from '@touchstone/host';
import { RESOURCES_FILE, type ResourceSample } from '@touchstone/views';
import { FILES, replaceFile, toLine, writing } from '../bundle/files.js';
import { type Manifest, writeManifest } from '../bundle/manifest.js';
import type { Bundle } from '../bundle/open-bundle.js';
import { isAnotherPack } from '../judging/plan/plan-judging.js';
import { type LoadedPack, loadPack, sha256 } from '../pack/load-pack.js';
import { type Candidate, recordOf } from './candidates.js';
import { describeHost } from './host/probe.js';

const localTime = (): string => new Date().toLocaleString('sv-SE');

export function makeFolder(given: string): string {
  const folder = absolutePath(given);
  writing(folder, () => mkdirSync(folder, { recursive: true }));
  return folder;
}

/** Makes a folder named after the time and the pack, which no other run can be given too. */
export function makeRunFolder(parent: string, packId: string): string {
  const stamp = localTime().replace(' ', '_').replaceAll(':', '');
  const stem = join(makeFolder(parent), `${stamp}_eval_${packId.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 60)}`);
  for (let attempt = 1; ; attempt++) {
    const folder = attempt === 1 ? stem : `${stem}-${attempt}`;
    if (writing(folder, () => mkdirSync(folder, { recursive: true })) !== undefined) return folder;
  }
}

/** Throws if a new run in this folder would overwrite something. */
export function requireUnused(folder: string, pack: LoadedPack): void {
  if ([FILES.manifest, FILES.responses].some((name) => existsSync(join(folder, name)))) {
    throw new InputError(`${folder} already holds a bundle; continue it with --resume, or choose another folder.`);
  }
  const copy = join(folder, FILES.pack);
  if (existsSync(copy) && sha256(readFileSync(copy)) !== pack.sha256) {
    throw new InputError(`${folder} already holds another ${FILES.pack}; choose another folder.`);
  }
}

function hasChanged({ pack_sha256, pack_digest }: Manifest, pack: LoadedPack): boolean {
  return pack_sha256 !== undefined && pack_sha256 !== pack.sha256 && pack_digest !== pack.digest;
}

/** Throws unless the pack is the one that the bundle was begun with. */
export function requireSamePack(bundle: Bundle, warn: (message: string) => void): void {
  const { manifest, pack, folder } = bundle;
  const isCopy = pack.path === join(folder, FILES.pack);
  if (hasChanged(manifest, pack) || isAnotherPack(bundle)) {
    const remedy =
      isCopy || !manifest.pack_sha256
        ? 'give the original with --pack'
        : "leave out --pack to continue with the bundle's copy";
    throw new InputError(
      `The pack ${pack.path} has changed since this bundle was begun, and their answers would not compare; ${remedy}, or start a new run.`,
    );
  }
  // The bundle has its own copy, and needs no original.
  const original = isCopy && manifest.pack_path && orUndefined(() => loadPack(manifest.pack_path ?? ''));
  if (original && hasChanged(manifest, original)) {
    warn(`The pack ${manifest.pack_path} has changed since this bundle was begun; the bundle's copy is used.`);
  }
}

export interface Beginning {
  readonly pack: LoadedPack;
  readonly candidates: readonly Candidate[];
  readonly concurrency: number;
  /** Of a bundle that is being resumed. What it says is kept. */
  readonly manifest?: Manifest;
  readonly warn: (message: string) => void;
}

/** Copies the pack into the bundle and then writes the manifest, so that a manifest always has its pack. */
export async function prepareBundle(folder: string, beginning: Beginning): Promise<void> {
  const { pack: loaded, candidates, concurrency, manifest = {}, warn } = beginning;
  const { pack } = loaded;
  const host = await describeHost();
  if (manifest.host && (manifest.host.chip !== host.chip || manifest.host.ram_gb !== host.ram_gb)) {
    warn('This bundle was begun on another kind of machine, so its timings and memory figures will be mixed.');
  }
  replaceFile(join(folder, FILES.pack), readFileSync(loaded.path));
  writeManifest(folder, {
    pack_id: pack.id,
    pack_version: pack.version,
    pack_path: loaded.path,
    variants: pack.prompt_variants.map(({ id }) => id),
    host,
    sampling: pack.sampling,
    date: localTime().slice(0, 10),
    ...manifest,
    models: manifest.models?.length ? manifest.models : candidates.map(recordOf),
    pack_sha256: loaded.sha256,
    pack_digest: loaded.digest,
    concurrency: Math.max(concurrency, Number(manifest.concurrency) || 1),
  });
}

/** Returns the function that adds to a bundle's samples. A failure is said, and does not stop the run. */
export function openResourceFile(folder: string, warn: (message: string) => void): (sample: ResourceSample) => void {
  const path = join(folder, RESOURCES_FILE);
  let first = true;
  return (sample) => {
    try {
      const torn = first && existsSync(path) && (readFileSync(path).at(-1) ?? 0x0a) !== 0x0a;
      first = false;
      appendFileSync(path, `${torn ? '\n' : ''}${toLine(sample)}`);
    } catch {
      warn(`${path} cannot be written, so samples of the host are missing from it.`);
    }
  };
}
