import { statSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';

interface LineSink {
  /** Forget every earlier line. */
  restart(): void;
  accept(line: string): void;
}

/** Hands over the complete lines that are new since the last read. It may give a remark to show beside them. */
interface LineSource {
  read(sink: LineSink): Promise<string | undefined>;
}

const CHUNK_BYTES = 1024 * 1024;
const MOST_LINE_BYTES = 64 * 1024 * 1024;
const WITNESS_BYTES = 1024;
const NEWLINE = 0x0a;

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** How far one file has been read. */
class Reading {
  offset = 0;
  #head: Buffer = Buffer.alloc(0);
  #end: Buffer = Buffer.alloc(0);
  #partial: Buffer[] = [];
  #partialBytes = 0;

  /** A file can be emptied and outgrow its old size between two looks, so its bytes are compared. */
  async holdsIn(file: FileHandle): Promise<boolean> {
    const head = await readAt(file, 0, this.#head.length);
    const end = await readAt(file, this.offset - this.#end.length, this.#end.length);
    return head.equals(this.#head) && end.equals(this.#end);
  }

  feed(chunk: Buffer, sink: LineSink): void {
    if (this.offset < WITNESS_BYTES) this.#head = Buffer.concat([this.#head, chunk.subarray(0, WITNESS_BYTES)]);
    this.#end = Buffer.concat([this.#end, chunk.subarray(-WITNESS_BYTES)]).subarray(-WITNESS_BYTES);
    this.offset += chunk.length;
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const line = this.#partialBytes === 0 ? chunk.toString('utf8', start, end) : this.#finish(chunk.subarray(0, end));
      // `trim` also removes a byte order mark.
      sink.accept(line.trim());
      start = end + 1;
    }
    this.#keep(chunk.subarray(start));
  }

  #keep(bytes: Buffer): void {
    this.#partialBytes += bytes.length;
    if (this.#partialBytes > MOST_LINE_BYTES) this.#partial = [];
    else if (bytes.length > 0) this.#partial.push(bytes);
  }

  #finish(rest: Buffer): string {
    this.#keep(rest);
    const line = Buffer.concat(this.#partial).toString();
    [this.#partial, this.#partialBytes] = [[], 0];
    return line;
  }
}

/** Follows the complete lines of a file that may be absent, shrink or be replaced. A line over 64 MiB reads as empty. */
export function tailFile(path: string): LineSource {
  let reading = new Reading();
  let seen: { identity: string; version: string } | undefined;

  function restart(sink: LineSink): void {
    if (reading.offset > 0) sink.restart();
    reading = new Reading();
  }

  async function catchUp(sink: LineSink): Promise<string | undefined> {
    // An idle monitor does nothing else, and the thread pool would cost more than the call.
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) {
      restart(sink);
      seen = undefined;
      return stats && `${path} is not a file.`;
    }
    const now = { identity: `${stats.dev} ${stats.ino}`, version: `${stats.size} ${stats.ctimeMs}` };
    if (now.identity === seen?.identity && now.version === seen.version) return undefined;
    const file = await open(path);
    try {
      if (now.identity !== seen?.identity || !(await reading.holdsIn(file))) restart(sink);
      while (reading.offset < stats.size) {
        const chunk = await readAt(file, reading.offset, Math.min(CHUNK_BYTES, stats.size - reading.offset));
        if (chunk.length === 0) break;
        reading.feed(chunk, sink);
      }
      seen = now;
    } finally {
      await file.close();
    }
    return undefined;
  }

  return {
    read: (sink) =>
      catchUp(sink).catch(
        (error: NodeJS.ErrnoException) => `${path} cannot be read (${error.code ?? error.message}); check the file.`,
      ),
  };
}
