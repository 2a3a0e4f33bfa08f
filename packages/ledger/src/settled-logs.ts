import { existsSync } from 'node:fs';
import { openSqlite } from './open-sqlite.js';

/** How a file stood when a pass last finished with it. */
export interface FileStamp {
  readonly size: number;
  readonly mtimeMs: number | null;
}

/**
 * By `hashPath`, the files in which nothing is left to judge unless they change. This is plain SQL, so that a caller
 * that needs nothing else is spared loading the query builder. It does not create a store.
 */
export function readSettledLogs(storeFile: string): Map<string, FileStamp> {
  const settled = new Map<string, FileStamp>();
  if (!existsSync(storeFile)) return settled;
  const sqlite = openSqlite(storeFile);
  try {
    const rows = sqlite
      .prepare<[], [string, number, number | null]>(
        'SELECT path_hash, size, mtime_ms FROM logs WHERE id NOT IN (SELECT log_id FROM deferred)',
      )
      .raw()
      .all();
    for (const [pathHash, size, mtimeMs] of rows) settled.set(pathHash, { size, mtimeMs });
    return settled;
  } finally {
    sqlite.close();
  }
}
