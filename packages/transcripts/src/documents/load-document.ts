import { decodeText } from '@touchstone/host';
import { logSize } from '../files/decompress.js';
import { readBlocks } from '../files/read-blocks.js';
import { LogPathError } from '../files/walk-files.js';
import { type JsonObject, parseObject } from '../records/json.js';

/** A document cannot be streamed, so it is parsed whole. */
const MAX_DOCUMENT_BYTES = 256 << 20;

/** Parses a log that is one JSON document, after whatever its program printed ahead of it. */
export async function loadDocument(path: string): Promise<{ document: JsonObject; size: number }> {
  const size = await logSize(path);
  if (size > MAX_DOCUMENT_BYTES)
    throw new LogPathError(
      `${path} is one JSON document of over 256 MiB; give the agent's journal or database instead.`,
    );
  const blocks: Buffer[] = [];
  for await (const block of readBlocks(path, { start: 0, end: size })) blocks.push(Buffer.from(block));
  const text = decodeText(Buffer.concat(blocks));
  const document = parseObject(text.slice(text.indexOf('{')).trim());
  if (document) return { document, size };
  throw new LogPathError(`${path} is cut short or damaged; if it is still being written, try again.`);
}
