import { closeSync, existsSync, mkdirSync, openSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { MIGRATIONS } from './migrations.js';
import { StoreError } from './store-error.js';

export const IN_MEMORY = ':memory:';
/** "TCHS", which tells a store from any other SQLite file. */
const APPLICATION_ID = 0x54434853;
const BUSY_TIMEOUT_MS = 10_000;
/** A reader that watches soon tries again, and its wait blocks the process. */
const READER_TIMEOUT_MS = 1000;

function versionOf(sqlite: Sqlite.Database, path: string): number {
  const { version, id, tables } = sqlite
    .prepare<[], { version: number; id: number; tables: number }>(
      `SELECT user_version AS version, application_id AS id, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_user_version, pragma_application_id`,
    )
    .get() ?? { version: 0, id: 0, tables: 0 };
  if (version > MIGRATIONS.length) {
    throw new StoreError('newer', path, `format ${version}, and this one reads up to ${MIGRATIONS.length}`);
  }
  if (id !== APPLICATION_ID && (tables > 0 || version !== 0)) throw new StoreError('foreign', path);
  return version;
}

/** Reads every page, so that damage is found before anything is written on top of it. */
export function checkIntegrity(sqlite: Sqlite.Database, path: string): void {
  if (sqlite.pragma('quick_check(1)', { simple: true }) !== 'ok') throw new StoreError('corrupt', path);
}

function useWriteAheadLog(sqlite: Sqlite.Database): void {
  // SQLite does not wait for this lock, and several processes may be creating the store at once.
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      sqlite.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError) || error.code !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }
}

function migrate(sqlite: Sqlite.Database, path: string): void {
  checkIntegrity(sqlite, path);
  useWriteAheadLog(sqlite);
  sqlite
    .transaction(() => {
      for (const migration of MIGRATIONS.slice(versionOf(sqlite, path))) sqlite.exec(migration);
      sqlite.pragma(`application_id = ${APPLICATION_ID}`);
      sqlite.pragma(`user_version = ${MIGRATIONS.length}`);
    })
    .immediate();
}

/**
 * Closes a store that was refused. The last connection to close folds the write-ahead log into the file, unless it
 * is read-only, so one of those is kept open until the end.
 */
export function closeUntouched(sqlite: Sqlite.Database): void {
  let reader: Sqlite.Database | undefined;
  try {
    if (statSync(`${sqlite.name}-wal`).size > 0) {
      reader = new Sqlite(sqlite.name, { readonly: true });
      reader.pragma('user_version');
    }
  } catch {
    // There is no log, or none that SQLite can read.
  }
  sqlite.close();
  reader?.close();
}

/** Opens the file, creating it private to the user, and brings it to the current version. */
export function openSqlite(path: string): Sqlite.Database {
  if (path !== IN_MEMORY) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    try {
      closeSync(openSync(path, 'wx', 0o600));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
  const sqlite = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  try {
    if (versionOf(sqlite, path) < MIGRATIONS.length) migrate(sqlite, path);
    // A reservation must outlive a power cut, and forgotten text must not linger in free pages.
    sqlite.pragma('synchronous = FULL');
    sqlite.pragma('secure_delete = ON');
    sqlite.pragma('foreign_keys = ON');
    return sqlite;
  } catch (error) {
    closeUntouched(sqlite);
    throw error;
  }
}

/** Opens a store for reading alone, once it is up to date. One that does not exist, or is still being created, reads as empty. */
export function openSqliteReadOnly(path: string): Sqlite.Database {
  if (!existsSync(path)) return openSqlite(IN_MEMORY);
  const sqlite = new Sqlite(path, { readonly: true, timeout: READER_TIMEOUT_MS });
  let isReady = false;
  try {
    const version = versionOf(sqlite, path);
    if (version > 0 && version < MIGRATIONS.length) openSqlite(path).close();
    isReady = version > 0;
    return isReady ? sqlite : openSqlite(IN_MEMORY);
  } finally {
    if (!isReady) sqlite.close();
  }
}

/**
 * A store's bytes as of its last commit. SQLite makes its two side files even for a reader, so it is asked only where
 * they are there already, or where a writer came between.
 */
function bytesOf(path: string): Buffer {
  const atRest = (): bigint | false => !existsSync(`${path}-wal`) && statSync(path, { bigint: true }).mtimeNs;
  const before = atRest();
  const bytes = before === false ? undefined : readFileSync(path);
  if (bytes && atRest() === before) return bytes;
  const sqlite = new Sqlite(path, { readonly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    // A failure to read is named by a query, and not by `serialize`.
    versionOf(sqlite, path);
    return sqlite.serialize();
  } finally {
    sqlite.close();
  }
}

/** Opens a copy of a store in memory, and brings that up to date. Whatever is done to it, no file changes. */
export function openSqliteCopy(path: string): Sqlite.Database {
  const bytes = existsSync(path) ? bytesOf(path) : Buffer.alloc(0);
  // These two bytes of the header ask for a write-ahead log, which a database in memory cannot have.
  const sqlite = new Sqlite(bytes.length > 20 ? bytes.fill(1, 18, 20) : IN_MEMORY);
  try {
    if (versionOf(sqlite, path) < MIGRATIONS.length) migrate(sqlite, path);
    sqlite.pragma('temp_store = MEMORY');
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}
