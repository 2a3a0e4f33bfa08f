import { setImmediate } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import { checkIntegrity, closeUntouched, openSqlite } from './open-sqlite.js';
import type { Database, Schema } from './schema.js';
import { readState, writeState } from './state.js';
import { explainStoreError, StoreError } from './store-error.js';

const LONG_WRITE_MS = 300_000;

/** The connection to `store.db`. Every access goes through `read` or `write`, which explain its failures. */
export class Store {
  readonly path: string;
  readonly #sqlite: Sqlite.Database;
  readonly #db: Database;
  #checked = false;
  #corrupt = false;

  constructor(path: string, open: (path: string) => Sqlite.Database = openSqlite) {
    this.path = path;
    try {
      this.#sqlite = open(path);
    } catch (error) {
      throw explainStoreError(error, path);
    }
    this.#db = new Kysely<Schema>({ dialect: new SqliteDialect({ database: this.#sqlite }) });
  }

  async read<Result>(query: (db: Database) => Promise<Result>): Promise<Result> {
    try {
      return await this.#db.connection().execute(query);
    } catch (error) {
      const explained = explainStoreError(error, this.path);
      this.#corrupt ||= explained instanceof StoreError && explained.kind === 'corrupt';
      throw explained;
    }
  }

  /** Runs one transaction. It takes the write lock first, so that what it reads holds until it commits. */
  write<Result>(change: (db: Database) => Promise<Result>): Promise<Result> {
    return this.read(async (db) => {
      if (this.#corrupt) throw new StoreError('corrupt', this.path);
      if (!this.#checked) checkIntegrity(this.#sqlite, this.path);
      this.#checked = true;
      await this.#lock(db);
      try {
        const result = await change(db);
        this.#sqlite.exec('COMMIT');
        return result;
      } finally {
        if (this.#sqlite.inTransaction) this.#sqlite.exec('ROLLBACK');
      }
    });
  }

  /** A `write` that may take longer than other processes would wait for the lock. It tells them to wait on. */
  async writeLong<Result>(change: (db: Database) => Promise<Result>): Promise<Result> {
    await this.write((db) => writeState(db, 'waitUntil', Date.now() + LONG_WRITE_MS));
    return this.write(async (db) => {
      await writeState(db, 'waitUntil', 0);
      return change(db);
    });
  }

  async #lock(db: Database): Promise<void> {
    for (;;) {
      // A long write may end between the last try for the lock and a look at the state.
      const before = await readState(db, 'waitUntil');
      try {
        this.#sqlite.exec('BEGIN IMMEDIATE');
        return;
      } catch (error) {
        const isBusy = (error as { code?: string }).code === 'SQLITE_BUSY';
        if (!isBusy || Math.max(before, await readState(db, 'waitUntil')) <= Date.now()) throw error;
        await setImmediate();
      }
    }
  }

  /** Empties the write-ahead log, which may still hold deleted text. */
  purge(): Promise<void> {
    return this.read(async () => {
      this.#sqlite.pragma('wal_checkpoint(TRUNCATE)');
    });
  }

  close(): void {
    if (this.#corrupt) closeUntouched(this.#sqlite);
    else this.#sqlite.close();
  }
}

/** Splits values so that no statement passes SQLite's limit on parameters. */
export function inGroups<Value>(values: readonly Value[], size = 500): Value[][] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, group) =>
    values.slice(group * size, (group + 1) * size),
  );
}
