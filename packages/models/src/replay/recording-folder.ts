import { accessSync, constants, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { decodeText, writeAtomically } from '@touchstone/host';
import { ModelConfigError, ModelError } from '../model-error.js';
import { parseJson } from '../reply/reply-text.js';
import { promptHash, RECORDING_NAME, type Recording, recordingName, recordingSchema } from './recording.js';

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

function listFiles(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    throw new ModelConfigError(
      `${folder} cannot be read as a folder of recordings (${codeOf(error)}); check the path.`,
    );
  }
}

function readRecording(path: string): Recording | undefined {
  try {
    return recordingSchema.safeParse(parseJson(decodeText(readFileSync(path)).trim())).data;
  } catch {
    return undefined;
  }
}

/** The recordings in one folder, by request and model. A folder that does not exist has none. */
export class RecordingFolder {
  readonly path: string;
  /** Paths of files that are named like a recording and cannot be read as one. */
  readonly damaged: string[] = [];
  readonly #byRequest = new Map<string, Map<string, Recording>>();

  constructor(path: string) {
    this.path = path;
    for (const file of listFiles(path)) {
      const hash = RECORDING_NAME.exec(file)?.[1];
      if (!hash) continue;
      const recording = readRecording(join(path, file));
      if (recording) this.#filesOf(hash).set(file, recording);
      else this.damaged.push(join(path, file));
    }
  }

  get all(): Recording[] {
    return [...this.#byRequest.values()].flatMap((files) => [...files.values()]);
  }

  get models(): string[] {
    return [...new Set(this.all.map(({ model }) => model))].sort();
  }

  /** With no model, the reply of any. */
  find(hash: string, model?: string): Recording | undefined {
    return [...this.#filesOf(hash).values()].find((recording) => model === undefined || recording.model === model);
  }

  /** Makes the folder, so that a bad path is refused before anything is paid for. */
  prepare(): void {
    try {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      accessSync(this.path, constants.W_OK);
    } catch (error) {
      throw new ModelConfigError(this.#cannotSave(error));
    }
  }

  /** Replaces what the same model answered before, and never another model's reply. */
  save(hash: string, recording: Recording): void {
    const files = this.#filesOf(hash);
    const own = [...files].find(([, { model }]) => model === recording.model)?.[0];
    const file = own ?? recordingName(hash, files.has(recordingName(hash)) ? recording.model : undefined);
    try {
      writeAtomically(join(this.path, file), `${JSON.stringify(recording, null, 2)}\n`, { flush: false });
    } catch (error) {
      throw new ModelError('setup', this.#cannotSave(error));
    }
    files.set(file, recording);
  }

  #cannotSave(error: unknown): string {
    return `Replies cannot be saved in ${this.path} (${codeOf(error)}); choose a writable folder.`;
  }

  #filesOf(hash: string): Map<string, Recording> {
    const files = this.#byRequest.get(hash) ?? new Map<string, Recording>();
    this.#byRequest.set(hash, files);
    return files;
  }
}

/** The stages whose prompts have changed since the release whose recordings do not say which prompt they answer. */
const CHANGED_SINCE_FIRST_RELEASE = ['stage_a', 'stage_b'];

/** The stages for which some folders have recordings, but none that answer today's prompt. */
export function staleStages(folders: readonly string[], prompts: Readonly<Record<string, string>>): string[] {
  const all = folders.flatMap((folder) => new RecordingFolder(folder).all);
  return Object.keys(prompts).filter((stage) => {
    const own = all.filter((recording) => recording.stage === stage);
    const isCurrent = ({ prompt }: Recording): boolean =>
      prompt === undefined ? !CHANGED_SINCE_FIRST_RELEASE.includes(stage) : prompt === promptHash(prompts[stage] ?? '');
    return own.length > 0 && !own.some(isCurrent);
  });
}
