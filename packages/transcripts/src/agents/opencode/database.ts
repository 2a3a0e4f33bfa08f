import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isOwnFault } from '@touchstone/host';
import type Sqlite from 'better-sqlite3';
import { LogPathError, pathError } from '../../files/walk-files.js';
import { asText, type JsonObject, parseObject } from '../../records/json.js';

/** A session, in the shape of `opencode export`. */
export interface Export {
  readonly info: JsonObject;
  readonly messages: readonly JsonObject[];
  readonly size: number;
  readonly badRecords?: number;
}

interface Listed {
  readonly id: string;
  readonly size: number;
  readonly mtimeMs: number;
}

/** The database also holds logins. No query names any table but `session`, `message` and `part`. */
const IS_OPENCODE = `SELECT count(*) = 3 FROM pragma_table_info('session') s, pragma_table_info('message') m, pragma_table_info('part') p
  WHERE s.name = 'directory' AND m.name = 'data' AND p.name IN ('data', 'message_id', 'session_id')`;

/** `octet_length` does not load the text that it measures. */
function listing(where = ''): string {
  const rows = (table: string): string =>
    `SELECT session_id, octet_length(data) size, time_updated FROM ${table} ${where}`;
  return `SELECT session_id id, sum(size) size, max(time_updated) mtimeMs
    FROM (${rows('message')} UNION ALL ${rows('part')}) GROUP BY 1 HAVING session_id IN (SELECT id FROM session)`;
}

/** SQLite is an optional peer, so that a program that never meets this database needs no native module. */
function driver(file: string): typeof Sqlite {
  try {
    return createRequire(import.meta.url)('better-sqlite3');
  } catch {
    throw new LogPathError(`Reading ${file} takes the package better-sqlite3; install it, or give an export.`);
  }
}

/** Runs queries in one snapshot of the database, which is opened read-only. Undefined if it is not OpenCode's. */
function query<Result>(file: string, work: (database: Sqlite.Database) => Result): Result | undefined {
  try {
    statSync(file);
  } catch (error) {
    throw pathError(file, error);
  }
  const Database = driver(file);
  let database: Sqlite.Database | undefined;
  try {
    const opened = new Database(file, { readonly: true, fileMustExist: true, timeout: 2000 });
    database = opened;
    return opened.transaction(() => (opened.prepare(IS_OPENCODE).pluck().get() ? work(opened) : undefined))();
  } catch (cause) {
    if (!(cause instanceof Database.SqliteError) && isOwnFault(cause)) throw cause;
    throw new LogPathError(
      `Cannot read ${file} as OpenCode's database (${(cause as Error).message}); give the output of \`opencode export\` instead.`,
    );
  } finally {
    database?.close();
  }
}

export const listSessions = (file: string): Listed[] | undefined =>
  query(file, (database) => database.prepare<[], Listed>(listing()).all());

/** With `brief`, it has only its last two messages, without their parts. Undefined if there is no such session. */
export function loadSession(file: string, id: string, brief = false): Export | undefined {
  return query(file, (database) => {
    const rows = (sql: string): JsonObject[] => database.prepare<[object], JsonObject>(sql).all({ id });
    const [session] = rows('SELECT * FROM session WHERE id = :id');
    if (!session) return undefined;
    const { directory, version, parent_id: parentID, time_created: created } = session;
    const permission = parseObject(`{"rules":${asText(session.permission)}}`)?.rules;
    const info = { id, directory, version, parentID, permission, time: { created } };
    let badRecords = 0;
    const parsed = ({ data }: JsonObject): JsonObject => {
      const value = parseObject(String(data).trim());
      if (!value) badRecords++;
      return value ?? {};
    };
    const ofMessages = 'SELECT id, data FROM message WHERE session_id = :id ORDER BY time_created';
    if (brief) {
      const last = rows(`${ofMessages} DESC, id DESC LIMIT 2`).reverse();
      return { info, messages: last.map((row) => ({ info: parsed(row) })), size: 0 };
    }
    const messages = new Map(
      rows(`${ofMessages}, id`).map((row) => [row.id, { info: parsed(row), parts: [] as object[] }]),
    );
    for (const row of rows('SELECT message_id, data FROM part WHERE session_id = :id ORDER BY id'))
      messages.get(row.message_id)?.parts.push(parsed(row));
    const size = Number(rows(listing('WHERE session_id = :id'))[0]?.size ?? 0);
    return { info, messages: [...messages.values()], size, badRecords };
  });
}
