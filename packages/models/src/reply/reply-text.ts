import { decodeText, orUndefined } from '@touchstone/host';
import { ModelError } from '../model-error.js';

export const MAX_REPLY_BYTES = 8 * 1024 * 1024;

export function replyTooLarge(): ModelError {
  return new ModelError('cut-off', 'The reply is over the limit of 8 MiB; check that the model is answering sensibly.');
}

/** Collects a stream as text, and stops reading as soon as it passes the limit. */
export async function readLimited(stream: AsyncIterable<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw replyTooLarge();
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

/** The value that `text` holds, or undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  return orUndefined(() => JSON.parse(text));
}
