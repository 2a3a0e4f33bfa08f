import type { ContextLine, Dimension, Finding } from '@touchstone/judge';
import { type SelectQueryBuilder, sql } from 'kysely';
import type { StoredProject } from '../logs/logs.js';
import type { Database, Schema } from '../store/schema.js';
import { nextRevision } from '../store/state.js';
import { inGroups, type Store } from '../store/store.js';
import { UnknownIdError } from '../store/store-error.js';
import { peopleByPart } from '../team/people.js';

export type Mark = 'confirmed' | 'dismissed';

export interface StoredFinding extends Omit<Finding, 'context'> {
  readonly at: string;
  readonly project: StoredProject;
  readonly mark: Mark | null;
  readonly foundAt: number;
  /** The reading of its log that it comes from. */
  readonly reading: number;
  /** The teammate whose export it came from. Absent for one that was judged here. */
  readonly person?: string;
  /** Set if its mark is that teammate's. */
  readonly markIsTheirs?: true;
}

export interface FindingFilter {
  /** Whole ids. */
  readonly ids?: readonly string[];
  readonly session?: string;
  readonly projectIds?: readonly string[];
  readonly dimension?: Dimension;
  /** An ISO time. */
  readonly since?: string;
  /** Dismissed findings are left out unless this is set. */
  readonly dismissed?: boolean;
  /** Imported findings are left out unless this is set, or `ids` or `sources` name them. */
  readonly team?: boolean;
  /** Only those that were imported from these sources. */
  readonly sources?: readonly string[];
  readonly limit?: number;
}

const MIN_PREFIX = 4;
/** Small enough for a page to be garbage before the collector has had to move it. */
const PAGE_LENGTH = 200;

type Query = SelectQueryBuilder<Schema, 'findings' | 'projects', object>;

function joined(db: Database): Query {
  return db.selectFrom('findings').innerJoin('projects', 'projects.id', 'project_id');
}

function matching(all: Query, filter: FindingFilter): Query {
  const { ids, session, projectIds, dimension, since, dismissed, team, sources } = filter;
  let query = all;
  // The plus keeps SQLite on the index that gives the order.
  if (sources)
    query = query.where(
      sql<boolean>`+part IN (SELECT id FROM team_parts WHERE source IN (SELECT value FROM json_each(${JSON.stringify(sources)})))`,
    );
  else if (!team && !ids) query = query.where(sql<boolean>`+part IS NULL`);
  // One parameter, since SQLite limits how many a statement may have.
  if (ids) query = query.where('findings.id', 'in', sql<string>`(SELECT value FROM json_each(${JSON.stringify(ids)}))`);
  if (session !== undefined) query = query.where('session', '=', session);
  if (projectIds) query = query.where('project_id', 'in', projectIds);
  if (dimension) query = query.where('dimension', '=', dimension);
  if (since) query = query.where('at', '>=', since);
  return dismissed ? query : query.where(sql<boolean>`mark IS NOT 'dismissed'`);
}

/** The findings that match, each with its project, and as yet without columns or order. */
export function selectFindings(db: Database, filter: FindingFilter): Query {
  return matching(joined(db), filter);
}

/** The findings that are listed after this one. */
function after(query: Query, last: StoredFinding | undefined): Query {
  if (!last) return query;
  return query.where('at', '<=', last.at).where(sql<boolean>`(at < ${last.at} OR findings.id > ${last.id})`);
}

async function select(db: Database, narrow: (query: Query) => Query): Promise<StoredFinding[]> {
  const rows = await narrow(joined(db))
    .select(['json', 'at', 'mark', 'found_at', 'reading', 'project_id', 'name', 'root', 'part', 'own_mark'])
    .orderBy('at', 'desc')
    .orderBy('findings.id')
    .execute();
  const people = rows.some(({ part }) => part !== null) ? await peopleByPart(db) : undefined;
  return rows.map(({ json, at, mark, found_at: foundAt, reading, project_id: id, name, root, part, own_mark }) => {
    const finding = Object.assign(JSON.parse(json), { at, project: { id, name, root }, mark, foundAt, reading });
    if (part !== null) finding.person = people?.get(part);
    if (part !== null && mark && !own_mark) finding.markIsTheirs = true;
    return finding;
  });
}

/** Resolves an id, the start of one, or an id that the finding had under an earlier label. */
async function resolveId(db: Database, given: string): Promise<string> {
  const prefix = given.trim().toLowerCase();
  const pattern = /^[0-9a-f]+$/.test(prefix) && prefix.length >= MIN_PREFIX ? `${prefix}*` : '';
  const matches = await db
    .selectFrom('findings')
    .select('id')
    .where('id', sql`glob`, pattern)
    .union(db.selectFrom('finding_aliases').select('finding_id as id').where('alias', sql`glob`, pattern))
    .limit(2)
    .execute();
  const [match, another] = matches;
  if (another) throw new UnknownIdError(`More than one finding starts with "${given}": give more of its id.`);
  if (!match)
    throw new UnknownIdError(`There is no finding "${given}": \`touchstone findings --all\` lists their ids.`);
  return match.id;
}

/** Lists, opens and marks findings. */
export class Findings {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Newest first. */
  list(filter: FindingFilter = {}): Promise<StoredFinding[]> {
    return this.#store.read((db) =>
      select(db, (all) => {
        const query = matching(all, filter);
        return filter.limit === undefined ? query : query.limit(filter.limit);
      }),
    );
  }

  /**
   * What `list` gives, a page at a time. No read is open between pages, so a slow consumer holds up no writer, and a
   * finding that changes meanwhile may be given as it was or as it is.
   */
  async *pages({ limit = Number.POSITIVE_INFINITY, ...filter }: FindingFilter = {}): AsyncGenerator<StoredFinding[]> {
    let last: StoredFinding | undefined;
    for (let left = limit; left > 0; left -= PAGE_LENGTH) {
      const page = await this.#store.read((db) =>
        select(db, (all) => after(matching(all, filter), last).limit(Math.min(left, PAGE_LENGTH))),
      );
      if (page.length > 0) yield page;
      if (page.length < PAGE_LENGTH) return;
      last = page.at(-1);
    }
  }

  /** How many findings match, whatever the filter's limit. */
  async count(filter: FindingFilter = {}): Promise<number> {
    const { count } = await this.#store.read((db) =>
      selectFindings(db, filter)
        .select(({ fn }) => fn.countAll<number>().as('count'))
        .executeTakeFirstOrThrow(),
    );
    return count;
  }

  /** How many findings each session has, imported ones too, less those that were dismissed. */
  async countsBySession(): Promise<Map<string, number>> {
    const rows = await this.#store.read((db) =>
      selectFindings(db, { team: true })
        .select(({ fn }) => ['session', fn.countAll<number>().as('count')])
        .groupBy('session')
        .execute(),
    );
    return new Map(rows.map(({ session, count }) => [session, count]));
  }

  get(id: string): Promise<StoredFinding & { readonly context: readonly ContextLine[] }> {
    return this.#store.read(async (db) => {
      const resolved = await resolveId(db, id);
      const [finding] = await select(db, (query) => query.where('findings.id', '=', resolved));
      const row = await db.selectFrom('findings').select('context_json').where('id', '=', resolved).executeTakeFirst();
      if (!finding || !row) throw new UnknownIdError(`The finding "${id}" has just been removed.`);
      return { ...finding, context: JSON.parse(row.context_json) };
    });
  }

  /** The turns around each of some findings, by their whole ids. */
  async contexts(ids: readonly string[]): Promise<Map<string, ContextLine[]>> {
    const rows = await this.#store.read((db) =>
      selectFindings(db, { ids, dismissed: true }).select(['findings.id', 'context_json']).execute(),
    );
    return new Map(rows.map((row) => [row.id, JSON.parse(row.context_json)]));
  }

  /** Marks findings, all or none, and returns their full ids. */
  mark(ids: readonly string[], mark: Mark | null): Promise<string[]> {
    return this.#store.write(async (db) => {
      const resolved: string[] = [];
      for (const id of ids) resolved.push(await resolveId(db, id));
      const theirs = sql<Mark | null>`(SELECT mark FROM team_findings WHERE part = findings.part AND id = findings.id)`;
      for (const group of inGroups(resolved)) {
        const rows = db.updateTable('findings').where('id', 'in', group);
        await rows.set({ mark: mark ?? theirs, own_mark: mark }).execute();
      }
      await nextRevision(db);
      return resolved;
    });
  }

  /** Of the findings that were judged here, or with `team` of all. */
  async counts({
    team,
  }: Pick<FindingFilter, 'team'> = {}): Promise<{ new: number; confirmed: number; dismissed: number }> {
    const rows = await this.#store.read((db) =>
      db
        .selectFrom('findings')
        .select(({ fn }) => ['mark', fn.countAll<number>().as('count')])
        .$if(!team, (all) => all.where('part', 'is', null))
        .groupBy('mark')
        .execute(),
    );
    const count = (mark: Mark | null): number => rows.find((row) => row.mark === mark)?.count ?? 0;
    return { new: count(null), confirmed: count('confirmed'), dismissed: count('dismissed') };
  }
}
