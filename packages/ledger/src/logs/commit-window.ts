import { createHash } from 'node:crypto';
import type { Source } from '@touchstone/batcher';
import { now } from '@touchstone/host';
import type { Change } from '@touchstone/judge';
import type { MaskCounts, Redacted } from '@touchstone/redact';
import { type Project, SOURCES, sourceOf } from '@touchstone/transcripts';
import { sql } from 'kysely';
import type { Database } from '../store/schema.js';
import { inGroups } from '../store/store.js';
import { yieldSession } from '../team/settle.js';
import type { Bookmark } from './logs.js';
import { hashPath } from './settled-logs.js';

export interface LogFileIdentity {
  /** Only its hash is stored. */
  readonly path: string;
  readonly shownPath: Redacted;
  readonly size: number;
  readonly mtimeMs: number;
}

export interface LogIdentity extends LogFileIdentity {
  readonly session: string;
  readonly agent: string;
  readonly agentVersion?: string;
  /** The model that the agent ran on. */
  readonly agentModel?: string;
  /** A program ran the session. */
  readonly automated?: boolean;
  readonly project: Project;
  /** The id of its project without any merge, if that differs. */
  readonly ownProjectId?: string;
  readonly startedAt?: string;
  readonly lastActiveAt?: string;
}

/** All that judging one window changes. It is written in one transaction, or not at all. */
export interface WindowCommit {
  readonly log: LogIdentity;
  readonly reading: number;
  readonly bookmark: Bookmark<unknown>;
  /** The log has been read to its end. */
  readonly complete: boolean;
  /** This is the first window of a read from the top of the file. */
  readonly fromStart?: boolean;
  readonly keys: readonly string[];
  /** Events that were passed over because another session, which shares them, is about to judge them. */
  readonly deferred?: readonly { readonly key: string; readonly leftTo: string }[];
  readonly sources: readonly Source[];
  readonly masks: MaskCounts;
  readonly changes: readonly Change[];
}

/** Creates or updates a log's row, and leaves its offset alone. */
export async function saveLog(db: Database, log: LogIdentity): Promise<{ id: number; reading: number }> {
  await db
    .insertInto('projects')
    .values(log.project)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(log.project))
    .execute();
  const pathHash = hashPath(log.path);
  const before = await db
    .selectFrom('logs')
    .select(['id', 'session'])
    .where('path_hash', '=', pathHash)
    .executeTakeFirst();
  if (before && before.session !== log.session) {
    // Another session has taken the file's place. The old one keeps its row, under a name that no file has.
    await db
      .updateTable('logs')
      .set({ path_hash: `replaced-${before.id}`, path: '', failure: null })
      .where('id', '=', before.id)
      .execute();
  }
  const row = {
    path: log.shownPath,
    session: log.session,
    agent: log.agent,
    agent_version: log.agentVersion,
    agent_model: log.agentModel,
    automated: Number(log.automated ?? false),
    project_id: log.project.id,
    own_project_id: log.ownProjectId ?? null,
    started_at: log.startedAt ?? null,
    last_active_at: log.lastActiveAt ?? null,
    size: log.size,
    mtime_ms: null,
  };
  return db
    .insertInto('logs')
    .values({ ...row, path_hash: pathHash })
    .onConflict((conflict) => conflict.column('path_hash').doUpdateSet(row))
    .returning(['id', 'reading'])
    .executeTakeFirstOrThrow();
}

async function saveSources(db: Database, logId: number, sources: readonly Source[]): Promise<void> {
  for (const { key, kind, name, position, turn, turnKey, text } of sources) {
    // Every session of a project loads the same instructions, so texts are stored once.
    const hash = createHash('sha256').update(text).digest('hex').slice(0, 32);
    await db.insertInto('texts').orIgnore().values({ hash, text }).execute();
    await db
      .replaceInto('sources')
      .values({ log_id: logId, key, kind, name, position, turn, turn_key: turnKey, text_hash: hash })
      .execute();
  }
}

async function saveEvents(db: Database, logId: number, commit: WindowCommit): Promise<void> {
  const { reading, fromStart, deferred = [] } = commit;
  for (const keys of inGroups(commit.keys)) {
    await db
      .replaceInto('events')
      .values(keys.map((key) => ({ key, log_id: logId, reading })))
      .execute();
  }
  if (fromStart) await db.deleteFrom('deferred').where('log_id', '=', logId).execute();
  for (const group of inGroups(deferred)) {
    await db
      .replaceInto('deferred')
      .values(group.map(({ key, leftTo }) => ({ key, log_id: logId, left_to: leftTo })))
      .execute();
  }
  await db
    .deleteFrom('deferred')
    .where(({ exists }) => exists(db.selectFrom('events').select('key').where('key', '=', sql<string>`deferred.key`)))
    .execute();
}

async function saveFinding(
  db: Database,
  { finding, replaces, beside }: Change,
  { log, reading }: WindowCommit,
): Promise<void> {
  const { context, ...body } = finding;
  const row = {
    id: finding.id,
    session: finding.session,
    project_id: log.project.id,
    own_project_id: log.ownProjectId ?? null,
    dimension: finding.dimension,
    at: finding.at ?? log.lastActiveAt ?? new Date(log.mtimeMs).toISOString(),
    reading,
    json: JSON.stringify(body),
    context_json: JSON.stringify(context),
    part: null,
  };
  await db.deleteFrom('finding_aliases').where('alias', '=', finding.id).execute();
  if (replaces !== undefined) {
    await db.updateTable('findings').set(row).where('id', '=', replaces).execute();
    if (replaces !== finding.id)
      await db.replaceInto('finding_aliases').values({ alias: replaces, finding_id: finding.id }).execute();
    return;
  }
  await db
    .insertInto('findings')
    .values({ ...row, found_at: now(), mark: null })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
  const marks = await db.selectFrom('findings').select('mark').where('id', 'in', beside).execute();
  if (marks.length > 0 && marks.every(({ mark }) => mark === 'dismissed')) {
    await db.updateTable('findings').set({ mark: 'dismissed' }).where('id', '=', finding.id).execute();
  }
}

export async function commitWindow(db: Database, commit: WindowCommit): Promise<void> {
  const { log, bookmark, reading } = commit;
  const { id: logId, reading: readingBefore } = await saveLog(db, log);
  if (reading !== readingBefore) await db.deleteFrom('masks').where('log_id', '=', logId).execute();
  // A program may commit the lines of an agent of its own.
  const source = SOURCES.find(({ agent }) => agent === log.agent) ?? sourceOf('chat');
  await db
    .updateTable('logs')
    .set({ bytes_read: source.sizeBefore(bookmark.cursor.position), turns: bookmark.progress.turn, reading })
    .set({ mtime_ms: commit.complete ? log.mtimeMs : null, failures: 0, failure: null, failed_at: null })
    .where('id', '=', logId)
    .execute();
  await db
    .replaceInto('bookmarks')
    .values({ log_id: logId, json: JSON.stringify(bookmark) })
    .execute();
  await saveEvents(db, logId, commit);
  // An earlier reading may have kept prompts from a project that has since been left out.
  if (commit.fromStart) await db.deleteFrom('sources').where('log_id', '=', logId).execute();
  await saveSources(db, logId, commit.sources);
  for (const [kind, count] of Object.entries(commit.masks)) {
    await db
      .insertInto('masks')
      .values({ log_id: logId, kind, count })
      .onConflict((conflict) => conflict.columns(['log_id', 'kind']).doUpdateSet({ count: sql`count + ${count}` }))
      .execute();
  }
  await yieldSession(db, log.session);
  // New findings go first, while those whose marks they look at still have their old ids.
  const changes = commit.changes.toSorted(
    (a, b) => Number(a.replaces !== undefined) - Number(b.replaces !== undefined),
  );
  for (const change of changes) await saveFinding(db, change, commit);
}
