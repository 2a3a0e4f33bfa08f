import { setImmediate as nextTurn } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { LogPathError } from '../files/walk-files.js';
import type { LineOutput, ReadStart, RecordReader } from '../lines/line-source.js';
import { knowingOwner } from '../records/call-text.js';
import type { JsonObject } from '../records/json.js';
import type { SessionSource } from '../source.js';
import { type LogLine, zeroCounts } from '../types.js';

/** The cursor of a session that is loaded whole: a place between two of its records. */
export interface DocumentPosition {
  readonly records: number;
  /** CRC-32 of the records before it, to notice any that were changed or removed. */
  readonly crc: number;
  /** Their share of the session's size. */
  readonly size: number;
  readonly state?: unknown;
}

/** A session as it stands, with the size at which it would be listed. */
export interface LoadedSession {
  readonly records: readonly JsonObject[];
  readonly size: number;
  readonly badRecords?: number;
}

const RECORDS_IN_CHUNK = 500;

const crcAfter = (crc: number, record: JsonObject): number => crc32(JSON.stringify(record), crc);

/** The reading half of a source whose agent rewrites a session in place, as in a document or a database. */
export function documentReading(
  load: (path: string) => Promise<LoadedSession>,
  open: (start: ReadStart) => RecordReader,
): Pick<SessionSource<DocumentPosition>, 'read' | 'holds' | 'sizeBefore'> {
  return {
    async *read(info, { redactor, from, leaveOut, asHooks, inFull, signal, resumable = true }) {
      const { records, size, badRecords = 0 } = await load(info.path);
      const reader = open({
        info,
        redactor: knowingOwner(redactor, info),
        state: from?.state,
        leaveOut,
        asHooks,
        inFull,
      });
      const counts = { ...zeroCounts(), badLines: badRecords };
      let end: DocumentPosition = from ?? { records: 0, crc: 0, size: 0, state: reader.state };
      let lines: LogLine<DocumentPosition>[] = [];
      const unread = records.slice(end.records);
      const share = Math.max(1, Math.floor((size - end.size) / unread.length));
      for (const record of unread) {
        signal?.throwIfAborted();
        const output: LineOutput = { events: [], masks: {}, counts };
        reader.read(record, output);
        if (output.events.length > 0) lines.push({ start: end, events: output.events, masks: output.masks });
        const crc = resumable ? crcAfter(end.crc, record) : 0;
        end = { records: end.records + 1, crc, size: end.size + share, state: reader.state };
        if (lines.length < RECORDS_IN_CHUNK) continue;
        yield { lines, end, counts: { ...counts } };
        lines = [];
        await nextTurn();
      }
      yield { lines, end: { ...end, size }, counts };
    },
    async holds(path, position) {
      try {
        const before = (await load(path)).records.slice(0, position.records);
        return before.length === position.records && before.reduce(crcAfter, 0) === position.crc;
      } catch (error) {
        if (error instanceof LogPathError) return false;
        throw error;
      }
    },
    sizeBefore: ({ size }) => size,
  };
}
