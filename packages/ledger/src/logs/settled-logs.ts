import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { logKey } from '@touchstone/transcripts';
import { openSqlite } from '../store/open-sqlite.js';

// This is plain SQL, so that a caller that needs nothing else is spared loading the query builder.

/** How a file stood when a pass last finished with it. */
export interface FileStamp {
  readonly size: number;
  readonly mtimeMs: number | null;
}

/** What a pass learnt of a log that it opened and then left alone. */
export interface PassedOverLog extends FileStamp {
  readonly activeMs: number;
  /** Hashes of the reasons for which it could be left alone. */
  readonly marks: readonly string[];
}

/** By `hashPath`. */
export type PassedOverLogs = Readonly<Record<string, PassedOverLog>>;

export interface Forgotten {
  readonly sessions: ReadonlySet<string>;
  readonly projects: ReadonlySet<string>;
}

/** Gives the rows of a query as arrays. */
type Select = <Row>(query: string) => Row[];

/** A store that does not exist reads as empty, and is not created. */
function readStore<Result>(storeFile: string, read: (select: Select) => Result): Result {
  const sqlite = existsSync(storeFile) ? openSqlite(storeFile) : undefined;
  try {
    return read(<Row>(query: string) => sqlite?.prepare<[], Row>(query).raw().all() ?? []);
  } finally {
    sqlite?.close();
  }
}

/** By `hashPath`, the files in which nothing is left to judge unless they change. */
export function readSettledLogs(storeFile: string): Map<string, FileStamp> {
  return readStore(storeFile, (select) => {
    const settled = new Map<string, FileStamp>();
    const rows = select<[string, number, number | null]>(
      'SELECT path_hash, size, mtime_ms FROM logs WHERE id NOT IN (SELECT log_id FROM deferred)',
    );
    // Destructuring would make an iterator for each row, in code that never runs long enough to be optimised.
    for (const row of rows) settled.set(row[0], { size: row[1], mtimeMs: row[2] });
    return settled;
  });
}

/** The logs that were passed over, and what their reasons rest on: what is forgotten, and which projects are one. */
export function readPassedOver(storeFile: string): { logs: PassedOverLogs; forgotten: Forgotten; links: string[] } {
  return readStore(storeFile, (select) => {
    const [json = '{}'] = select<[string]>("SELECT json FROM state WHERE name = 'passedOver'").flat();
    const idsOf = (kind: 'session' | 'project'): Set<string> =>
      new Set(select<[string]>(`SELECT id FROM forgotten WHERE kind = '${kind}'`).flat());
    return {
      logs: JSON.parse(json),
      forgotten: { sessions: idsOf('session'), projects: idsOf('project') },
      links: select<[string]>('SELECT "from" || "to" FROM project_links').flat(),
    };
  });
}

/** A path holds the user's name, so the store knows a log by this hash of its `logKey`. */
export function hashPath(path: string): string {
  return hash('sha256', logKey(path), 'hex').slice(0, 32);
}

export const UNGROUPED =
  "FROM findings WHERE id NOT IN (SELECT finding_id FROM placements) AND mark IS NOT 'dismissed'";

/** Whether any finding waits to be grouped. */
export function hasUngrouped(storeFile: string): boolean {
  return readStore(storeFile, (select) => select(`SELECT 1 ${UNGROUPED} LIMIT 1`).length > 0);
}
