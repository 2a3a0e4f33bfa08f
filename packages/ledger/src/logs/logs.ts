import type { Progress, Source } from '@touchstone/batcher';
import type { MaskCounts } from '@touchstone/redact';
import type { LogInfo } from '@touchstone/transcripts';
import { type ReadPosition, SOURCES } from '@touchstone/transcripts';
import { type RawBuilder, sql } from 'kysely';
import type { Database } from '../store/schema.js';
import { readState, writeState } from '../store/state.js';
import { inGroups, type Store } from '../store/store.js';
import { UnknownIdError } from '../store/store-error.js';
import { peopleByPart } from '../team/people.js';
import type { PassedOverLogs } from './settled-logs.js';
import { hashPath } from './settled-logs.js';

export interface StoredProject {
  readonly id: string;
  readonly name: string;
  readonly root: string;
}

/** What the store knows of a log file. */
export interface StoredLog {
  readonly id: number;
  readonly pathHash: string;
  /** Redacted, so it may not be the real path. */
  readonly path: string;
  /** Null for a file that is never judged. */
  readonly session: string | null;
  readonly agent?: string | null;
  readonly projectId: string | null;
  /** A program ran the session. */
  readonly automated: boolean;
  readonly startedAt: string | null;
  readonly lastActiveAt: string | null;
  readonly size: number;
  /** The file's time when it was last read to its end, or null. */
  readonly mtimeMs: number | null;
  readonly bytesRead: number;
  readonly turns: number;
  /** The run that last began judging it afresh, or 0. */
  readonly reading: number;
  /** Passes in a row in which this session failed by itself. */
  readonly failures: number;
  readonly failure: string | null;
  readonly failedAt: number | null;
  /** It left shared history to another log, in which that has not been judged. */
  readonly deferred: boolean;
}

/** A session of which something has been judged. */
export interface StoredSession {
  readonly id: string;
  readonly projectId: string;
  readonly startedAt: string | null;
  /** The last pass over it stopped short of its end. */
  readonly partial: boolean;
}

export interface JudgedSession extends StoredSession {
  /** A program ran it. */
  readonly automated: boolean;
  /** The judge had at least one instruction file for it. */
  readonly instructed: boolean;
  /** The agent, its version and its model, where the log says. */
  readonly agent: string | null;
  readonly agentVersion: string | null;
  readonly agentModel: string | null;
  readonly lastActiveAt?: string | null;
  readonly turns?: number;
  /** The teammate whose export it came from. Absent for one that was judged here. */
  readonly person?: string;
}

/** The log in which an event was judged. */
export interface EventOwner {
  readonly pathHash: string;
  /** Null once the session has been forgotten. */
  readonly session: string | null;
  /** The log is being judged afresh, and that reading has not reached the event. */
  readonly superseded: boolean;
}

/** Where reading goes on: the line at `position`, less its first `skip` events. Only the log's source understands a position. */
export interface Cursor<Position = ReadPosition> {
  readonly position: Position;
  readonly skip: number;
}

export interface Bookmark<Position = ReadPosition> {
  readonly cursor: Cursor<Position>;
  readonly progress: Progress;
  /** For a log that has shrunk: how far it had been read. */
  readonly reached?: number;
  /** A hash of the projects that were left out of the reading, if any were. */
  readonly leftOut?: string;
}

/** Stored text was redacted by the rules of its day, so it comes back as a plain string, to be redacted again. */
export type StoredSource = Omit<Source, 'text'> & { readonly text: string };

/** A command or skill is stored under its bare name, and is no instruction file. */
function hasInstructionFile(): RawBuilder<unknown> {
  // For an agent that has no such files, a system message is as good as one.
  const fileless = SOURCES.filter((source) => !source.startupInstructions).map(({ agent }) => agent);
  return sql`EXISTS (
    SELECT 1 FROM sources WHERE log_id = logs.id AND kind = 'instruction'
    AND (name LIKE '%.md' OR name GLOB '?*[/\\]*' OR logs.agent IN (${sql.join(fileless)}))
  )`;
}

/** The imported sessions that count. */
async function importedSessions(db: Database): Promise<JudgedSession[]> {
  const people = await peopleByPart(db);
  const rows = await db
    .selectFrom('team_sessions')
    .innerJoin('team_parts', 'team_parts.id', 'part')
    .select(['part', 'counts_as as id', 'project_id as projectId', 'json'])
    .where('counts_as', 'is not', null)
    .orderBy('counts_as')
    .execute();
  return rows.map(({ part, id, projectId, json }) =>
    Object.assign(JSON.parse(json), { id, projectId, person: people.get(part) }),
  );
}

/** Reads how far each log has been judged. */
export class Logs {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async list(): Promise<StoredLog[]> {
    const rows = await this.#store.read((db) =>
      db
        .selectFrom('logs')
        .select(['id', 'path', 'session', 'agent', 'size', 'turns', 'reading', 'failures', 'failure', 'automated'])
        .select(['path_hash as pathHash', 'project_id as projectId', 'last_active_at as lastActiveAt'])
        .select(['mtime_ms as mtimeMs', 'bytes_read as bytesRead', 'failed_at as failedAt', 'started_at as startedAt'])
        .select(sql<number>`EXISTS (SELECT 1 FROM deferred WHERE log_id = logs.id)`.as('deferred'))
        .execute(),
    );
    return rows.map((row) => ({ ...row, deferred: row.deferred === 1, automated: row.automated === 1 }));
  }

  /** Notes on the logs that passes have opened and left alone. */
  passedOver(): Promise<PassedOverLogs> {
    return this.#store.read((db) => readState(db, 'passedOver'));
  }

  /** Replaces those notes. It needs no lease: a note that another writer undoes costs one more opening of its log. */
  savePassedOver(logs: PassedOverLogs): Promise<void> {
    return this.#store.write((db) => writeState(db, 'passedOver', logs));
  }

  /** One for each session, however many files it is in. `team` adds those that were imported. */
  async judgedSessions({ team }: { readonly team?: boolean } = {}): Promise<JudgedSession[]> {
    const rows = await this.#store.read((db) =>
      db
        .selectFrom('logs')
        .select([sql<string>`session`.as('id'), sql<string>`min(project_id)`.as('projectId')])
        .select(sql<string | null>`min(coalesce(started_at, last_active_at))`.as('startedAt'))
        .select([sql<string | null>`max(last_active_at)`.as('lastActiveAt'), sql<number>`max(turns)`.as('turns')])
        .select(sql<number>`count(mtime_ms)`.as('finished'))
        .select(sql<string | null>`max(agent)`.as('agent'))
        .select(sql<string | null>`max(agent_version)`.as('agentVersion'))
        .select(sql<string | null>`max(agent_model)`.as('agentModel'))
        .select(sql<number>`max(automated)`.as('automated'))
        .select(sql<number>`max(${hasInstructionFile()})`.as('instructed'))
        .where('session', 'is not', null)
        .where('turns', '>', 0)
        .groupBy('session')
        .execute(),
    );
    const own = rows.map(({ finished, ...row }) => ({
      ...row,
      partial: finished === 0,
      automated: row.automated === 1,
      instructed: row.instructed === 1,
    }));
    return team ? [...own, ...(await this.#store.read(importedSessions))] : own;
  }

  /** The id of the one stored session that has this id, or whose id starts so. Any other is given back as it is. */
  async fullSessionId(given: string): Promise<string> {
    const rows = await this.#store.read((db) =>
      db
        .selectFrom('logs')
        .select(sql<string>`session`.as('id'))
        .distinct()
        .where(sql`lower(substr(session, 1, ${given.length}))`, '=', given.toLowerCase())
        .union(
          db
            .selectFrom('team_sessions')
            .select(sql<string>`counts_as`.as('id'))
            .where(sql`lower(substr(counts_as, 1, ${given.length}))`, '=', given.toLowerCase()),
        )
        .execute(),
    );
    const [match, another] = rows;
    if (!match || given === '' || rows.some(({ id }) => id === given)) return given;
    if (another) throw new UnknownIdError(`More than one session starts with "${given}": give more of its id.`);
    return match.id;
  }

  /** Fills in, for logs that an earlier version judged, what it did not keep. */
  describe(logs: readonly Pick<LogInfo, 'path' | 'automated' | 'agentVersion' | 'agentModel'>[]): Promise<void> {
    return this.#store.write(async (db) => {
      for (const { path, automated = false, agentVersion, agentModel } of logs) {
        const row = { automated: Number(automated), agent_version: agentVersion, agent_model: agentModel };
        await db.updateTable('logs').set(row).where('path_hash', '=', hashPath(path)).execute();
      }
    });
  }

  projects(): Promise<StoredProject[]> {
    return this.#store.read((db) => db.selectFrom('projects').selectAll().orderBy('name').execute());
  }

  async bookmark<Position = ReadPosition>(path: string): Promise<Bookmark<Position> | undefined> {
    const row = await this.#store.read((db) =>
      db
        .selectFrom('bookmarks')
        .innerJoin('logs', 'logs.id', 'log_id')
        .select('json')
        .where('path_hash', '=', hashPath(path))
        .executeTakeFirst(),
    );
    return row && JSON.parse(row.json);
  }

  /** A log's prompts, plans and instructions, in order. */
  async sources(path: string): Promise<StoredSource[]> {
    const rows = await this.#store.read((db) =>
      db
        .selectFrom('sources')
        .innerJoin('logs', 'logs.id', 'log_id')
        .innerJoin('texts', 'texts.hash', 'text_hash')
        .select(['key', 'kind', 'name', 'position', 'turn', 'turn_key as turnKey', 'text'])
        .where('path_hash', '=', hashPath(path))
        .orderBy('position')
        .orderBy('name')
        .execute(),
    );
    return rows as StoredSource[];
  }

  /** For those of the events that have been judged, the log in which that happened. */
  judgedIn(keys: readonly string[]): Promise<Map<string, EventOwner>> {
    return this.#store.read(async (db) => {
      const owners = new Map<string, EventOwner>();
      for (const group of inGroups(keys)) {
        const rows = await db
          .selectFrom('events')
          .innerJoin('logs', 'logs.id', 'log_id')
          .select(['key', 'path_hash as pathHash', 'session', 'events.reading as judged', 'logs.reading as current'])
          .where('key', 'in', group)
          .execute();
        for (const { key, judged, current, ...owner } of rows)
          owners.set(key, { ...owner, superseded: judged !== current });
      }
      return owners;
    });
  }

  /** Masks made in everything that has been judged, by kind. */
  async masks(): Promise<MaskCounts> {
    const rows = await this.#store.read((db) =>
      db
        .selectFrom('masks')
        .select(({ fn }) => ['kind', fn.sum<number>('count').as('total')])
        .groupBy('kind')
        .orderBy('total', 'desc')
        .execute(),
    );
    return Object.fromEntries(rows.map(({ kind, total }) => [kind, total]));
  }
}
