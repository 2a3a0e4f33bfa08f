import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ReadYamlOptions } from '@touchstone/config';
import { absolutePath, InputError } from '@touchstone/host';
import { type LoadedPack, loadPack, sha256 } from '../pack/load-pack.js';
import { count } from '../scorecard/names.js';
import { FILES } from './files.js';
import { findPack, type Manifest, readManifest } from './manifest.js';
import { describeClash, quantClashes } from './quant-clashes.js';
import { RowFile } from './row-file.js';
import {
  type Cell,
  cellId,
  groupId,
  type Judgement,
  judgementSchema,
  type Note,
  noteSchema,
  type Report,
  type Response,
  reportSchema,
  responseSchema,
} from './rows.js';
import { Speller } from './speller.js';

/** A bundle as it was when it was opened, and as this process has written it since. */
export interface Bundle {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly pack: LoadedPack;
  /** The pack that the bundle points at, where `packPath` put one with other content in its place. */
  readonly displacedPack?: LoadedPack;
  /** False if `packPath` gave other content than the bundle's own pack has, or that one is lost. */
  readonly hasOwnPack: boolean;
  /** By `cellId`, as are the judgements and their notes. */
  readonly responses: RowFile<Response>;
  readonly judgements: RowFile<Judgement>;
  readonly notes: RowFile<Note>;
  /** By `groupId`. */
  readonly reports: RowFile<Report>;
}

export interface OpenOptions extends ReadYamlOptions {
  /** A pack to use in place of the bundle's own. */
  readonly packPath?: string;
}

/** The absolute path of a bundle's folder. Throws an `InputError` if there is no bundle. */
export function bundleFolder(given: string): string {
  const folder = absolutePath(given);
  if ([FILES.responses, FILES.manifest].some((name) => existsSync(join(folder, name)))) return folder;
  const fault = existsSync(folder) ? `is not a bundle, as it has no ${FILES.responses}` : 'does not exist';
  throw new InputError(`${given} ${fault}; give the folder that \`touchstone eval\` wrote.`);
}

function describeUnreadable({ path, asidePath, unreadable }: RowFiles[keyof RowFiles]): string {
  const lines = unreadable.slice(0, 10).map(({ line }) => line);
  const which = `${count(unreadable.length, 'row')} that cannot be read (${lines.length === 1 ? 'line' : 'lines'}`;
  const fields = [...new Set(unreadable.flatMap(({ field }) => field ?? []))];
  const cause = fields.length > 0 ? `: check ${fields.join(', ')}` : '';
  return `${path} has ${which} ${lines.join(', ')}${unreadable.length > 10 ? ', …' : ''})${cause}. A rewrite moves such rows to ${basename(asidePath)}.`;
}

/** A failed answer that was asked for again is no loss. */
function isOtherAnswer(earlier: Response, later: Response): boolean {
  return earlier.quant !== later.quant || (earlier.ok && (!later.ok || earlier.response_text !== later.response_text));
}

type RowFiles = Pick<Bundle, 'responses' | 'judgements' | 'notes' | 'reports'>;

function readRowFiles(folder: string, speller: Speller): RowFiles {
  const at = (name: keyof RowFiles): string => join(folder, FILES[name]);
  const cell = <Row extends Cell>(row: Row): Row => speller.cell(row);
  const report = (row: Report): Report => speller.report(row);
  return {
    responses: new RowFile<Response>(at('responses'), responseSchema.transform(cell), cellId, isOtherAnswer),
    judgements: new RowFile<Judgement>(
      at('judgements'),
      judgementSchema.transform(cell),
      cellId,
      (row) => !row.unscored,
    ),
    notes: new RowFile<Note>(at('notes'), noteSchema.transform(cell), cellId),
    reports: new RowFile<Report>(at('reports'), reportSchema.transform(report), groupId),
  };
}

function packIdOfAnswers(folder: string): string | undefined {
  const [first] = new RowFile<Response>(join(folder, FILES.responses), responseSchema, cellId).rows.values();
  return first?.pack_id;
}

function loadOwnPack(folder: string, manifest: Manifest): LoadedPack | undefined {
  try {
    return loadPack(findPack(folder, manifest));
  } catch (error) {
    // A pack that is lost or broken is the usual reason for giving another.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function describeSuperseded({ path, supersededPath, superseded: { length } }: RowFile<Response>): string {
  return `${path} has ${count(length, 'answer')} that ${length === 1 ? 'does' : 'do'} not count, as a later row has the same model, variant, prompt and repeat. A rewrite moves such rows to ${basename(supersededPath)}.`;
}

/** Verdicts on no answer. Where answers cannot be read, that is the likelier cause, and it is reported. */
function describeStrays({ responses, judgements }: RowFiles): string | undefined {
  const strays = [...judgements.rows.keys()].filter((cell) => !responses.rows.has(cell));
  if (strays.length === 0 || responses.unreadable.length > 0) return undefined;
  return `${judgements.path} has ${count(strays.length, 'verdict')} whose model, variant, prompt and repeat fit no answer, such as ${strays[0]}. Check their spelling against ${FILES.responses}.`;
}

/** Reads a bundle of any generation, and writes nothing. To write, take `lockBundle` first. */
export function openBundle(given: string, { packPath, onWarning = () => {} }: OpenOptions = {}): Bundle {
  const folder = bundleFolder(given);
  const manifest = readManifest(folder);
  const pointers = { ...manifest, pack_id: manifest.pack_id ?? packIdOfAnswers(folder) };
  const pack = loadPack(packPath ?? findPack(folder, pointers), { onWarning });
  const files = readRowFiles(folder, new Speller(pack.pack, manifest));
  for (const file of Object.values(files)) if (file.unreadable.length > 0) onWarning(describeUnreadable(file));
  if (files.responses.superseded.length > 0) onWarning(describeSuperseded(files.responses));
  for (const clash of quantClashes(manifest, files.responses)) onWarning(describeClash(clash));
  const strays = describeStrays(files);
  if (strays) onWarning(strays);

  const own = packPath === undefined ? pack : loadOwnPack(folder, pointers);
  const hasOwnPack = own?.digest === pack.digest;
  return { folder, manifest, pack, hasOwnPack, displacedPack: hasOwnPack ? undefined : own, ...files };
}

/** Whether an answer has changed or failed since its verdict was given. */
export function isOutdated({ judgements, notes }: Bundle, response: Response): boolean {
  const id = cellId(response);
  const [verdict, note] = [judgements.rows.get(id), notes.rows.get(id)];
  if (!verdict) return false;
  // Neither tool scores a failed answer, so this shows even without a note.
  if (!verdict.unscored && !response.ok && !response.content_empty) return true;
  return note !== undefined && note.answer_sha256 !== sha256(response.response_text);
}
