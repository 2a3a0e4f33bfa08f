import { fstatSync, readSync } from 'node:fs';

/** The fields that matter of the JSON which Claude Code gives a hook. */
export interface HookInput {
  readonly transcript_path?: unknown;
  readonly hook_event_name?: unknown;
  readonly cwd?: unknown;
}

const MAX_BYTES = 64 * 1024 * 1024;
const PATIENCE_MS = 1000;

/** Synchronous, since `process.stdin` loads Node's network stack. Returns 0 at the end. */
function readSome(buffer: Buffer): number {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    try {
      return readSync(0, buffer);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
  return 0;
}

/** Reads one JSON object from standard input, without waiting for the writer to close it. */
export function readHookInput(): HookInput | undefined {
  if (fstatSync(0).isCharacterDevice()) return undefined;
  const chunks: Buffer[] = [];
  for (let total = 0; total < MAX_BYTES; ) {
    const buffer = Buffer.allocUnsafe(65_536);
    const chunk = buffer.subarray(0, readSome(buffer));
    if (chunk.length === 0) break;
    chunks.push(chunk);
    total += chunk.length;
    if (!chunk.toString('latin1').trimEnd().endsWith('}')) continue;
    try {
      return JSON.parse(Buffer.concat(chunks).toString().trim());
    } catch {
      // The brace was not the last one.
    }
  }
  return undefined;
}
