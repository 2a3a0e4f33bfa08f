import { readSync, type Stats, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { setImmediate as breathe } from 'node:timers/promises';
import { orUndefined } from '@touchstone/host';
import { LogPathError, pathError } from './walk-files.js';

const COMPRESSED = /\.zst$/i;

/** Whether a log is a Zstandard archive, whose size on disk is not the size of its content. */
export function isCompressed(path: string): boolean {
  return COMPRESSED.test(path);
}

/** The path that a log has when it is not compressed. */
export function plainPath(path: string): string {
  return path.replace(COMPRESSED, '');
}

const INPUT_BYTES = 1 << 13;
/** Each step that gives nothing takes at least a byte of input, unless the decoder has met damage. */
const MAX_IDLE_STEPS = INPUT_BYTES + 1;
const STEPS_PER_BREATH = 16;

function damaged(path: string): LogPathError {
  return new LogPathError(
    `${path} is cut short or damaged, or is not a Zstandard archive; if it is still being written, try again later, or else save what \`zstd -dc\` can recover of it under the same name without .zst.`,
  );
}

/** The content of a Zstandard archive, in pieces of at most 128 KiB. Node 20 has no decoder of its own. */
export async function* decompress(path: string): AsyncGenerator<Buffer> {
  const decoder = new (await import('zstddec/stream')).ZSTDDecoder();
  await decoder.init();
  const file = await open(path).catch((error: unknown) => Promise.reject(pathError(path, error)));
  let wanted = true;
  let idleSteps = 0;

  function* input(): Generator<Uint8Array> {
    const buffer = Buffer.allocUnsafe(INPUT_BYTES);
    while (wanted) {
      const length = readSync(file.fd, buffer);
      if (length === 0) return;
      idleSteps = 0;
      yield buffer.subarray(0, length);
    }
  }
  const output = decoder.decodeStreaming(input());
  const step = (): Uint8Array | undefined => {
    const { value } = output.next();
    // On damage the decoder does not throw, but goes round for ever.
    if (value?.length === 0 && ++idleSteps > MAX_IDLE_STEPS) throw damaged(path);
    return value;
  };

  try {
    for (let steps = 1, piece = step(); piece; steps++, piece = step()) {
      if (piece.length > 0) yield Buffer.from(piece.buffer, piece.byteOffset, piece.length);
      // Signals and the lease's heartbeat must get their turn.
      if (steps % STEPS_PER_BREATH === 0) await breathe();
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? pathError(path, error) : damaged(path);
  } finally {
    wanted = false;
    // The decoder frees its memory only on reaching the end of its input, and then objects that it is incomplete.
    while (orUndefined(step));
    await file.close();
  }
}

const measured = new Map<string, { readonly version: string; readonly size: number }>();

function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw pathError(path, error);
  }
}

/** How many bytes a log holds. An archive is read through once to tell, and is refused if it is damaged. */
export async function logSize(path: string): Promise<number> {
  const stats = statOf(path);
  if (!isCompressed(path)) return stats.size;
  const version = `${stats.size} ${stats.ctimeMs}`;
  const known = measured.get(path);
  if (known?.version === version) return known.size;
  let size = 0;
  for await (const piece of decompress(path)) size += piece.length;
  measured.set(path, { version, size });
  return size;
}
