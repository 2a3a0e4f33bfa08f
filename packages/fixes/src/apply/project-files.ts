import * as fs from 'node:fs';
import { dirname, extname, isAbsolute, join, relative } from 'node:path';
import { InputError, replaceFile } from '@touchstone/host';

/** A file's text before and after a fix. Undefined where there is no file. */
export interface FileChange {
  /** From the project's root, with forward slashes. */
  readonly file: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

const MAX_BYTES = 8 * 1024 * 1024;
const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

export function refuse(file: string, why: string): InputError {
  return new InputError(`${file} ${why}, and nothing was changed: mend it and try again.`);
}

/** Where a path leads, or undefined if that is through a broken link. */
function destination(path: string): string | undefined {
  if (fs.existsSync(path)) return fs.realpathSync.native(path);
  if (fs.lstatSync(path, { throwIfNoEntry: false })) return undefined;
  const folder = destination(dirname(path));
  return folder && join(folder, relative(dirname(path), path));
}

/** A project's files, with changes held in memory until `save`. Without a root, the project is taken to be empty. */
export class ProjectFiles {
  readonly root: string | undefined;
  readonly #changes = new Map<string, FileChange>();

  constructor(root?: string) {
    this.root = root && fs.realpathSync.native(root);
  }

  /** The same files with the same changes, to try further ones on. */
  copy(): ProjectFiles {
    const copy = new ProjectFiles(this.root);
    for (const [file, change] of this.#changes) copy.#changes.set(file, change);
    return copy;
  }

  get changes(): FileChange[] {
    return [...this.#changes.values()].filter(({ before, after }) => before !== after);
  }

  has(file: string): boolean {
    return this.root !== undefined && fs.existsSync(join(this.root, file));
  }

  /** The real path of a file. Throws if a link would take a write out of the project, or into another kind of file. */
  locate(file: string): string {
    if (this.root === undefined) return file;
    let real: string | undefined;
    try {
      real = destination(join(this.root, file));
    } catch (error) {
      throw refuse(file, `cannot be reached (${codeOf(error)})`);
    }
    if (real === undefined) throw refuse(file, 'is behind a broken link');
    const rest = relative(this.root, real);
    if (isAbsolute(rest) || ['..', '.git'].includes(rest.split(/[\\/]/)[0] ?? ''))
      throw refuse(file, "is behind a link that leads out of the project's files");
    if (extname(real) !== extname(file)) throw refuse(file, 'is a link to another kind of file');
    return real;
  }

  read(file: string): string | undefined {
    return this.#changes.has(file) ? this.#changes.get(file)?.after : this.#onDisk(file);
  }

  /** Undefined removes the file. */
  write(file: string, after: string | undefined): void {
    const { before } = this.#changes.get(file) ?? { before: this.#onDisk(file) };
    this.#changes.set(file, { file, before, after });
  }

  /** Writes every change or none. A file that was edited since it was read stops it. */
  save(): void {
    for (const { file, before } of this.changes)
      if (this.#onDisk(file) !== before)
        throw new InputError(`${file} has just changed, and nothing was written: try again.`);
    const done: FileChange[] = [];
    for (const change of this.changes) {
      try {
        this.#put(change.file, change.after);
        done.push(change);
      } catch (error) {
        for (const { file, before } of done.reverse()) this.#put(file, before);
        throw refuse(change.file, `cannot be written (${codeOf(error)})`);
      }
    }
  }

  /** Puts back what `save` replaced. */
  revert(): void {
    for (const { file, before } of this.changes.reverse()) this.#put(file, before);
  }

  removeIfEmpty(folder: string): void {
    try {
      fs.rmdirSync(this.locate(folder));
    } catch {
      // It holds something of the person's, or is gone.
    }
  }

  #put(file: string, text: string | undefined): void {
    if (this.root === undefined) throw new RangeError('A project that is not on this machine cannot be written.');
    if (text === undefined) fs.rmSync(this.locate(file), { force: true });
    else replaceFile(this.locate(file), text, { shared: true });
  }

  #onDisk(file: string): string | undefined {
    const path = this.locate(file);
    if (!this.has(file)) return undefined;
    const stats = fs.statSync(path);
    if (!stats.isFile() || stats.size > MAX_BYTES) throw refuse(file, 'is not a plain file of at most 8 MiB');
    try {
      return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(path));
    } catch (error) {
      throw refuse(file, error instanceof TypeError ? 'is not UTF-8' : `cannot be read (${codeOf(error)})`);
    }
  }
}
