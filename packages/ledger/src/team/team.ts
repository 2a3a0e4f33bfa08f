import { hash } from 'node:crypto';
import { type RawBuilder, sql } from 'kysely';
import type { Mark } from '../findings/findings.js';
import type { JudgedSession, StoredProject } from '../logs/logs.js';
import {
  addFacts,
  deleteEmptyProjects,
  type Interpreter,
  type ProjectFact,
  updateProjects,
} from '../projects/projects.js';
import type { Database } from '../store/schema.js';
import { nextRevision, readState, writeState } from '../store/state.js';
import { inGroups, type Store } from '../store/store.js';
import { readTeammates, type Teammate } from './people.js';
import { settle } from './settle.js';
import { type ImportedText, writeTexts } from './texts.js';

/** What an export holds of one project. Its text is redacted. */
export interface DeliveredPart {
  /** The exporter's id for the project. */
  readonly key: string;
  /** The project that it is here, without any merge. */
  readonly project: StoredProject;
  readonly facts: readonly ProjectFact[];
  /** Only this source has the project, so the facts replace those of an earlier export. */
  readonly isPrivate: boolean;
  readonly unread: number;
  readonly sessions: readonly Omit<JudgedSession, 'projectId' | 'person'>[];
  readonly findings: readonly (ImportedText & {
    readonly mark: Mark | null;
    readonly habit?: { readonly key: string; readonly title: string | null };
  })[];
}

/** One export. */
export interface Delivery {
  readonly source: string;
  readonly person: string;
  /** Begins with its ISO time and a space, and sorts after that of any earlier export of its source. */
  readonly stamp: string;
  /** It is of all projects, so one that it lacks has gone. */
  readonly isWhole: boolean;
  readonly parts: readonly DeliveredPart[];
}

/** How an export stood to what had come from its source before. */
export type Receipt = 'imported' | 'unchanged' | 'superseded';

async function storePart(db: Database, { source, stamp }: Delivery, given: DeliveredPart): Promise<void> {
  const { key, project, facts, isPrivate, unread, sessions, findings } = given;
  await db.insertInto('projects').orIgnore().values(project).execute();
  if (isPrivate) await db.deleteFrom('project_facts').where('project', '=', project.id).execute();
  await addFacts(db, facts);
  const row = { stamp, unread, project_id: project.id, own_project_id: project.id };
  const { id: part } = await db
    .insertInto('team_parts')
    .values({ source, project: key, ...row })
    .onConflict((conflict) => conflict.columns(['source', 'project']).doUpdateSet(row))
    .returning('id')
    .executeTakeFirstOrThrow();
  const among = (entries: readonly { readonly id: string }[]): RawBuilder<string> =>
    sql`(SELECT value FROM json_each(${JSON.stringify(entries.map(({ id }) => id))}))`;
  await db.deleteFrom('team_sessions').where('part', '=', part).where('session', 'not in', among(sessions)).execute();
  for (const group of inGroups(sessions, 100)) {
    const rows = group.map(({ id, ...rest }) => ({
      ...{ part, session: id, counts_as: id, started_at: rest.startedAt, turns: rest.turns ?? 0 },
      json: JSON.stringify(rest),
    }));
    await db
      .insertInto('team_sessions')
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(['part', 'session']).doUpdateSet(({ ref }) => ({
          started_at: ref('excluded.started_at'),
          turns: ref('excluded.turns'),
          json: ref('excluded.json'),
        })),
      )
      .execute();
  }

  // A later export mostly repeats the one before, and only what differs is written.
  const stored = await db.selectFrom('team_findings').select(['id', 'digest']).where('part', '=', part).execute();
  const digests = new Map(stored.map(({ id, digest }) => [id, digest]));
  const kept = among(findings.map(({ finding }) => finding));
  await db.deleteFrom('team_findings').where('part', '=', part).where('id', 'not in', kept).execute();
  const texts: string[] = [];
  for (const group of inGroups(findings, 100)) {
    const rows = group.flatMap(({ finding, foundAt, mark, habit }) => {
      const json = JSON.stringify({ finding, foundAt } satisfies ImportedText);
      texts.push(json);
      const digest = hash('sha256', json + JSON.stringify([mark, habit]), 'base64').slice(0, 16);
      if (digests.get(finding.id) === digest) return [];
      return {
        ...{ part, session: finding.session, id: finding.id, digest, is_new: 1, mark },
        habit: habit?.key ?? null,
        habit_title: habit?.title ?? null,
      };
    });
    if (rows.length > 0) await db.replaceInto('team_findings').values(rows).execute();
  }
  await writeTexts(db, part, texts);
}

/** Of each project of a source, the store keeps what the latest export that covers it says. */
async function receive(db: Database, delivery: Delivery): Promise<Receipt> {
  const { source: id, person, stamp, isWhole, parts } = delivery;
  const known = await db.selectFrom('team_sources').selectAll().where('id', '=', id).executeTakeFirst();
  const wholeStamp = known?.whole_stamp ?? '';
  if (stamp < wholeStamp) return 'superseded';
  const row = {
    ...(known && known.stamp > stamp ? known : { id, person, stamp }),
    whole_stamp: isWhole ? stamp : wholeStamp,
  };
  await db
    .insertInto('team_sources')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
  const before = await db.selectFrom('team_parts').select(['project', 'stamp']).where('source', '=', id).execute();
  const stamps = new Map(before.map((part) => [part.project, part.stamp]));
  const due = parts.filter(({ key }) => stamp > (stamps.get(key) ?? ''));
  for (const part of due) await storePart(db, delivery, part);
  if (isWhole) await db.deleteFrom('team_parts').where('source', '=', id).where('stamp', '<', stamp).execute();
  if (due.length > 0 || stamp > (isWhole ? wholeStamp : (known?.stamp ?? ''))) return 'imported';
  return parts.length === 0 || stamp === wholeStamp || [...stamps.values()].includes(stamp)
    ? 'unchanged'
    : 'superseded';
}

/** A project that only exports knew of leaves no name behind. Merges and all that was seen on this machine stay. */
async function tidy(db: Database, interpret: Interpreter): Promise<void> {
  await settle(db);
  const emptied = await deleteEmptyProjects(db);
  await sql`DELETE FROM project_facts WHERE project IN (SELECT value FROM json_each(${JSON.stringify(emptied)}))
    AND project NOT IN (SELECT project FROM project_facts WHERE kind IN ('clone', 'plain', 'worktree', 'lost'))
    AND project NOT IN (SELECT "from" FROM project_links UNION SELECT "to" FROM project_links)`.execute(db);
  await updateProjects(db, { facts: [], links: [] }, interpret);
  await nextRevision(db);
}

/** Keeps what has been imported from teammates. */
export class Team {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** What this store's exports are known by. It tells nothing of the secret that it is made from. */
  async ownSource(): Promise<string> {
    const secret = await this.#store.read((db) => readState(db, 'linkSecret'));
    return hash('sha256', `source ${secret}`, 'hex').slice(0, 16);
  }

  /** By name. With `projectIds`, only those who have exported one of them, and what they have in them. */
  list(projectIds?: readonly string[]): Promise<Teammate[]> {
    return this.#store.read((db) => readTeammates(db, projectIds));
  }

  /** Stores exports, all or none. */
  async merge(deliveries: readonly Delivery[], interpret: Interpreter): Promise<Receipt[]> {
    const receipts = new Map<Delivery, Receipt>();
    await this.#store.writeLong(async (db) => {
      for (const delivery of deliveries.toSorted((a, b) => Number(a.stamp < b.stamp) - Number(a.stamp > b.stamp)))
        receipts.set(delivery, await receive(db, delivery));
      if ([...receipts.values()].includes('imported')) await tidy(db, interpret);
    });
    await this.#store.purge();
    return deliveries.map((delivery) => receipts.get(delivery) as Receipt);
  }

  /** Deletes all that came from some sources. */
  async remove(sources: readonly string[], interpret: Interpreter): Promise<void> {
    await this.#store.writeLong(async (db) => {
      await db.deleteFrom('team_sources').where('id', 'in', sources).execute();
      await tidy(db, interpret);
    });
    await this.#store.purge();
  }

  /** Whether the user has said at a prompt that imported findings may go to a destination. */
  async maySendTo(destination: string): Promise<boolean> {
    return (await this.#store.read((db) => readState(db, 'importsGoTo'))).includes(destination);
  }

  allowSendingTo(destination: string): Promise<void> {
    return this.#store.write(async (db) =>
      writeState(db, 'importsGoTo', [...(await readState(db, 'importsGoTo')), destination]),
    );
  }
}
