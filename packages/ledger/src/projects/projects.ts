import type { StoredProject } from '../logs/logs.js';
import type { Database } from '../store/schema.js';
import { nextRevision, readState, writeState } from '../store/state.js';
import { inGroups, type Store } from '../store/store.js';

/** One thing that is known of a project, such as a folder or a name. It is kept as a hash. */
export interface ProjectFact {
  readonly project: string;
  readonly kind: string;
  readonly hash: string;
  /** The masked text, which is kept only for projects that the user has judged, listed or merged. */
  readonly shown: string | null;
}

/** Two ids of one project: `learnt` when a folder turned out to be in a repository, `merged` by the user. */
export interface ProjectLink {
  readonly from: string;
  readonly to: string;
  readonly kind: 'learnt' | 'merged';
}

/** All that the store remembers of projects, oldest first. It survives JSON. */
export interface ProjectMemory {
  readonly facts: readonly ProjectFact[];
  readonly links: readonly ProjectLink[];
  /** Those that hold logs, findings, fixes or imports. */
  readonly stored: readonly StoredProject[];
}

export interface ProjectChange extends Omit<ProjectMemory, 'stored'> {
  readonly unlink?: readonly ProjectLink[];
}

/** Each row keeps the id that it was stored under beside that of its project today, so a merge can be undone. */
const OWNED = ['logs', 'findings', 'fixes', 'team_parts'] as const;

async function readMemory(db: Database): Promise<ProjectMemory> {
  return {
    facts: await db.selectFrom('project_facts').select(['project', 'kind', 'hash', 'shown']).orderBy('id').execute(),
    links: await db.selectFrom('project_links').select(['from', 'to', 'kind']).orderBy('id').execute(),
    stored: await db.selectFrom('projects').selectAll().execute(),
  };
}

/** Deletes the projects that hold nothing, and returns their ids. */
export async function deleteEmptyProjects(db: Database): Promise<string[]> {
  const rows = await db
    .deleteFrom('projects')
    .where('id', 'not in', db.selectFrom('logs').select('project_id').where('project_id', 'is not', null))
    .where('id', 'not in', db.selectFrom('findings').select('project_id'))
    .where('id', 'not in', db.selectFrom('fixes').select('project_id'))
    .where('id', 'not in', db.selectFrom('team_parts').select('project_id'))
    .returning('id')
    .execute();
  return rows.map(({ id }) => id);
}

/** These ids, and all that are linked to them. */
export async function withLinked(db: Database, ids: readonly string[]): Promise<string[]> {
  const links = await db.selectFrom('project_links').select(['from', 'to']).execute();
  const all = new Set(ids);
  for (const id of all) for (const { from, to } of links) if (from === id || to === id) all.add(from).add(to);
  return [...all];
}

/** Files every row under the project that it belongs to today. Returns whether anything changed. */
async function refile(
  db: Database,
  { stored }: ProjectMemory,
  projectOf: (id: string) => StoredProject,
): Promise<boolean> {
  const rows = new Map(stored.map((project) => [project.id, project]));
  let changed = false;
  for (const table of OWNED) {
    for (const row of await db.selectFrom(table).select(['own_project_id', 'project_id']).distinct().execute()) {
      if (row.project_id === null) continue;
      const ownId = row.own_project_id ?? row.project_id;
      const { id, name, root } = projectOf(ownId);
      if (rows.get(id)?.name !== name || rows.get(id)?.root !== root) {
        await db
          .insertInto('projects')
          .values({ id, name, root })
          .onConflict((conflict) => conflict.column('id').doUpdateSet({ name, root }))
          .execute();
        rows.set(id, { id, name, root });
        changed = true;
      }
      if (id === row.project_id) continue;
      await db
        .updateTable(table)
        .set({ project_id: id, own_project_id: ownId })
        .where('project_id', '=', row.project_id)
        .where('own_project_id', 'is', row.own_project_id)
        .execute();
      changed = true;
    }
  }
  return changed;
}

export async function addFacts(db: Database, facts: readonly ProjectFact[]): Promise<void> {
  const forgotten = await db.selectFrom('forgotten').select('id').where('kind', '=', 'project').execute();
  const nameless = new Set(forgotten.map(({ id }) => id));
  for (const group of inGroups(facts)) {
    await db
      .insertInto('project_facts')
      .values(group.map((fact) => (nameless.has(fact.project) ? { ...fact, shown: null } : fact)))
      .onConflict((conflict) =>
        conflict
          .columns(['project', 'kind', 'hash'])
          .doUpdateSet(({ fn }) => ({ shown: fn.coalesce('excluded.shown', 'project_facts.shown') })),
      )
      .execute();
  }
}

/** Says which project each id belongs to, by all that is remembered. */
export type Interpreter = (memory: ProjectMemory) => (id: string) => StoredProject;

export async function updateProjects(
  db: Database,
  { facts, links, unlink = [] }: ProjectChange,
  interpret: Interpreter,
): Promise<void> {
  await addFacts(db, facts);
  for (const group of inGroups(links)) await db.insertInto('project_links').orIgnore().values(group).execute();
  for (const link of unlink)
    await db
      .deleteFrom('project_links')
      .where(({ and }) => and({ ...link }))
      .execute();
  const memory = await readMemory(db);
  const moved = await refile(db, memory, interpret(memory));
  if (moved) await deleteEmptyProjects(db);
  if (moved || unlink.length > 0 || links.some(({ kind }) => kind === 'merged')) await nextRevision(db);
}

/** Remembers which folders, names and ids are one project. */
export class ProjectRecords {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  read(): Promise<ProjectMemory> {
    return this.#store.read(readMemory);
  }

  /** The ids under which any text has been sent to a destination. */
  async sentTo(destination: string): Promise<string[]> {
    const rows = await this.#store.read((db) =>
      db.selectFrom('destinations').select('project_id').where('destination', '=', destination).execute(),
    );
    return rows.map((row) => row.project_id);
  }

  /** The agents whose logs the user has let go to a destination, beside those that need no such consent. */
  async agentsFor(destination: string): Promise<string[]> {
    const all = await this.#store.read((db) => readState(db, 'agentsFor'));
    return all.flatMap(([to, agent]) => (to === destination ? agent : []));
  }

  allowAgents(destination: string, agents: readonly string[]): Promise<void> {
    const added = agents.map((agent) => [destination, agent] as const);
    return this.#store.write(async (db) =>
      writeState(db, 'agentsFor', [...(await readState(db, 'agentsFor')), ...added]),
    );
  }

  /** Whether the store has projects that were filed by folder alone, before repositories were told apart. */
  needsSurvey(): Promise<boolean> {
    return this.#store.read(async (db) => {
      if (await readState(db, 'surveyed')) return false;
      const old = db
        .selectFrom('logs')
        .select('id')
        .where('project_id', 'is not', null)
        .where('own_project_id', 'is', null);
      return (await old.limit(1).executeTakeFirst()) !== undefined;
    });
  }

  noteSurveyed(): Promise<void> {
    return this.#store.write((db) => writeState(db, 'surveyed', true));
  }

  /**
   * Adds to the memory, which needs no lease, and files logs, findings and fixes accordingly. `interpret` is given the
   * whole memory as it then stands, since another process may have added to it.
   */
  update(change: ProjectChange, interpret: Interpreter): Promise<void> {
    return this.#store.write((db) => updateProjects(db, change, interpret));
  }
}
