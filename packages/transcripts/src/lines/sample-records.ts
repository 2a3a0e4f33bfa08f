import { redact } from '@touchstone/redact';
import { logSize } from '../files/decompress.js';
import { type JsonObject, parseJoined, parseObject } from '../records/json.js';
import { MAX_LINE_BYTES, type RawLine, readLines } from './read-lines.js';

const SAMPLE_BYTES = 1 << 15;

function recordsOf({ text = '' }: RawLine): JsonObject[] {
  const record = parseObject(text);
  return record ? [record] : parseJoined(text);
}

/** A file's records from the top, read only as far as they are taken. A bad line gives an empty record. */
export async function* headRecords(path: string): AsyncGenerator<JsonObject> {
  for await (const lines of readLines(path, { start: 0, blockSize: SAMPLE_BYTES })) {
    for (const line of lines) {
      const records = recordsOf(line);
      const halfWritten = !line.terminated && line.text?.startsWith('{');
      if (records.length > 0) yield* records;
      else if (line.text !== '' && !halfWritten) yield {};
    }
  }
}

export async function firstRecords(path: string, most = 20): Promise<JsonObject[]> {
  const records: JsonObject[] = [];
  for await (const record of headRecords(path)) if (records.push(record) >= most) break;
  return records;
}

/** A file's last records, going back until one of them is `wanted`, and a little further for one that is `hoped` for. */
export async function tailRecords(
  path: string,
  wanted: (record: JsonObject) => boolean,
  hoped = wanted,
): Promise<JsonObject[]> {
  const size = await logSize(path);
  for (let length = SAMPLE_BYTES; ; length *= 8) {
    // An even offset keeps UTF-16 aligned.
    const start = Math.max(0, size - (size % 2) - length);
    const records: JsonObject[] = [];
    let partial = start > 0;
    for await (const lines of readLines(path, { start })) {
      for (const line of lines) {
        if (!partial) records.push(...recordsOf(line));
        partial = false;
      }
    }
    if (
      start === 0 ||
      length * 8 > MAX_LINE_BYTES ||
      (records.some(wanted) && (length > SAMPLE_BYTES || records.some(hoped)))
    )
      return records;
  }
}

/** An agent's version and model as they can be stored and shown: short, and with no markup or secret. */
export function agentFacts(version = '', model = ''): { agentVersion?: string; agentModel?: string } {
  const isPlain = (name: string): boolean => /^[\w.:/@+[\] -]{1,80}$/.test(name) && redact(name) === name;
  return { ...(isPlain(version) && { agentVersion: version }), ...(isPlain(model) && { agentModel: model }) };
}
