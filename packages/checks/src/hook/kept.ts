import * as fs from 'node:fs';
import { join } from 'node:path';

const KEEP_MS = 30 * 24 * 60 * 60 * 1000;
/** A hook holds its lock for milliseconds, so one this old has lost its owner. */
const STALE_LOCK_MS = 5000;

/** FNV-1a, since loading `node:crypto` would take a tenth of a hook's time. */
function hashOf(text: string): string {
  const mix = (hash: bigint, byte: number): bigint => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return Buffer.from(text).reduce(mix, 0xcbf29ce484222325n).toString(16);
}

function lock(path: string): void {
  for (;;) {
    try {
      fs.mkdirSync(path);
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    const made = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (made && Math.abs(Date.now() - made) > STALE_LOCK_MS) fs.rmSync(path, { recursive: true, force: true });
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
  }
}

/** The JSON values that hooks keep between calls, in a folder that only the user can read. */
export class Kept {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  }

  /** Undefined for a value that is missing or damaged. */
  read(key: string): unknown {
    try {
      return JSON.parse(fs.readFileSync(this.#path(key), 'utf8'));
    } catch {
      return undefined;
    }
  }

  write(key: string, value: unknown): void {
    const [path, draft] = [this.#path(key), `${this.#path(key)}.${process.pid}`];
    if (!fs.existsSync(path)) this.#sweep();
    fs.writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
    fs.renameSync(draft, path);
  }

  /** Works while no other process does so for this key. */
  alone<Result>(key: string, work: () => Result): Result {
    const path = `${this.#path(key)}.lock`;
    lock(path);
    try {
      return work();
    } finally {
      if (fs.existsSync(path)) fs.rmdirSync(path);
    }
  }

  #path(key: string): string {
    return join(this.#folder, `${hashOf(key)}.json`);
  }

  #sweep(): void {
    for (const name of fs.readdirSync(this.#folder)) {
      const path = join(this.#folder, name);
      const written = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs;
      if (written && Date.now() - written > KEEP_MS) fs.rmSync(path, { recursive: true, force: true });
    }
  }
}
