import { existsSync, readdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { PassInputError } from '@touchstone/host';
import type { Ledger, ProjectLink, ProjectMemory, StoredProject } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { normaliseRemote, type Project, whereIs } from '@touchstone/transcripts';
import { FOLDER_KINDS, keyOf, ProjectBook, type Trait, trait } from './project-book.js';
import { type Sighting, sight, topOf, type Workplace } from './sighting.js';
import { folded, folderNamedBy, lastName, spellings, unmaskPath } from './spelling.js';

/** What a name, an id, a remote or a path stands for. */
export interface Naming {
  readonly given: string;
  readonly folder?: string;
  /** The name that a folder of its own would be likely to have. */
  readonly name: string;
  /** The projects that it names itself. */
  readonly exact: ReadonlySet<string>;
  /** Those, and for a path the projects beneath it. */
  readonly all: ReadonlySet<string>;
  readonly keys: ReadonlySet<string>;
}

export const NO_MEMORY: ProjectMemory = { facts: [], links: [], stored: [] };

/** A folder that the user names is searched this far for repositories, whose worktrees may lie anywhere. */
const SEARCH = { depth: 2, folders: 1000 };

function repositoriesIn(folder: string): string[] {
  const found: string[] = [];
  let level = [folder];
  for (let depth = 0; depth < SEARCH.depth; depth++) {
    const inner = level.flatMap((outer) => {
      try {
        const entries = readdirSync(outer, { withFileTypes: true });
        return entries.flatMap((entry) => (entry.isDirectory() ? join(outer, entry.name) : []));
      } catch {
        return [];
      }
    });
    level = [];
    for (const path of inner.slice(0, SEARCH.folders)) (existsSync(join(path, '.git')) ? found : level).push(path);
  }
  return found;
}

const placeKey = ({ cwd, remote, unplaced }: Workplace): string => `${cwd}\0${remote}\0${unplaced}`;

/** Says which project each id belongs to, for the store to file its rows by. */
export function interpretMemory(memory: ProjectMemory): (id: string) => StoredProject {
  const book = new ProjectBook(memory);
  return (id) => book.project(id);
}

/** The one place that says which project a session or a name belongs to. It learns from all that it is shown. */
export class Projects {
  readonly book: ProjectBook;
  readonly #redactor: Redactor;
  readonly #stored: ReadonlySet<string>;
  readonly #sightings = new Map<string, Sighting>();
  readonly #searched = new Set<string>();
  readonly #namings = new Map<string, { version: number; naming: Naming }>();
  readonly #described = new Map<string, { version: number; project: Project }>();

  constructor(memory: ProjectMemory, redactor: Redactor) {
    this.book = new ProjectBook(memory);
    this.#redactor = redactor;
    this.#stored = new Set(memory.stored.map(({ id }) => id));
  }

  static async read(
    store: { projectRecords: Pick<Ledger['projectRecords'], 'read'> },
    redactor: Redactor,
  ): Promise<Projects> {
    return new Projects(await store.projectRecords.read(), redactor);
  }

  /** The project of a folder, without remembering it. */
  glance(place: Workplace): Sighting {
    return sight(place, this.book, this.#redactor);
  }

  /** The project of a session, which is remembered with all its folders. */
  see(place: Workplace): Sighting {
    const key = placeKey(place);
    const known = this.#sightings.get(key);
    if (known) return known;
    const sighting = this.glance(place);
    for (const { id, traits, aliases = [] } of sighting.lessons.toReversed()) {
      this.book.add(id, traits);
      for (const from of aliases) this.book.link({ from, to: id, kind: 'learnt' });
    }
    this.#sightings.set(key, sighting);
    return sighting;
  }

  /** Learns from many sessions, and first from those that can explain a folder that has gone. */
  seeAll(places: readonly Workplace[]): void {
    const unseen = new Map(places.map((place) => [placeKey(place), place]));
    const isKnown = ({ cwd, remote }: Workplace): boolean => Boolean(remote || (cwd && whereIs(cwd).repository));
    for (const place of unseen.values()) if (isKnown(place)) this.see(place);
    for (const place of unseen.values()) this.see(place);
    // A project's rivals may have been seen after it.
    for (const [key, place] of unseen)
      this.#sightings.set(key, { ...this.see(place), rivals: this.glance(place).rivals });
  }

  /** Remembers the repositories at or beneath a path that the user has given, while they are still there. */
  seeFolder(given: string): void {
    const folder = folderNamedBy(given);
    if (!folder || this.#searched.has(folder) || !isAbsolute(folder) || !existsSync(folder)) return;
    this.#searched.add(folder);
    for (const cwd of whereIs(folder).repository ? [folder] : repositoriesIn(folder)) this.see({ cwd });
  }

  /** The project that an id belongs to today, under a name that no other has. */
  project(id: string): Project {
    const known = this.#described.get(id);
    if (known?.version === this.book.version) return known.project;
    const { name, root, id: head } = this.book.project(id);
    const project = { id: head, name: this.#redactor.redact(name), root: this.#redactor.redact(root) };
    this.#described.set(id, { version: this.book.version, project });
    return project;
  }

  /**
   * Whether a whole project is among the `forgotten` ids. A store of version 1 forgot single clones: where it kept
   * another of the same repository, only the folder that was forgotten stays out.
   */
  isForgotten(id: string, forgotten: ReadonlySet<string>): boolean {
    const members = this.book.members(id);
    const isKept = members.some((member) => this.#stored.has(member) && !forgotten.has(member));
    return !isKept && members.some((member) => forgotten.has(member));
  }

  /** Every project whose name is known. */
  list(): Project[] {
    const named = this.book.heads().filter((id) => this.book.shown(id, 'title').length > 0);
    return named.map((id) => this.project(id)).sort((a, b) => a.name.localeCompare(b.name));
  }

  named(given: string): Naming {
    const known = this.#namings.get(given);
    if (known?.version === this.book.version) return known.naming;
    const { book } = this;
    const heads = (traits: Trait[], ...ids: string[]): Set<string> =>
      new Set([...ids, ...book.holders(...traits)].map((id) => book.head(id)));
    const remote = normaliseRemote(given);
    const names = [trait('name', folded(given)), trait('label', remote ?? folded(given))];
    const labelled = this.list().filter(({ name }) => folded(name) === folded(given));
    const byName = heads(names, ...labelled.map(({ id }) => id), ...(/^[0-9a-f]{16}$/.test(given) ? [given] : []));
    const path = remote ? undefined : folderNamedBy(given);
    // `acme/api` is a label, unless there is such a folder here.
    const folder =
      path && (existsSync(path) || !/^[\w-]+(?:\.[\w-]+)*\//.test(given) || byName.size === 0) ? path : undefined;
    const beneath = folder ? spellings(folder).map((spelt) => trait('under', spelt)) : [];
    const folders = folder ? spellings(folder).flatMap((spelt) => FOLDER_KINDS.map((kind) => trait(kind, spelt))) : [];
    const exact = folder
      ? heads(folders, this.glance({ cwd: folder }).id, ...(/^[.~]/.test(given) ? [] : byName))
      : byName;
    const naming = {
      given,
      folder,
      name: folded(lastName(folder ?? remote ?? given)),
      exact,
      all: heads(beneath, ...exact),
      keys: new Set([...names, ...beneath].map(keyOf)),
    };
    this.#namings.set(given, { version: book.version, naming });
    return naming;
  }

  /** Whether a session belongs to any of the projects that a name stands for, or lies beneath a path. */
  matches({ given, all, keys }: Naming, { folderId, lessons, own }: Sighting): boolean {
    return (
      given === folderId ||
      lessons.some(({ id }) => all.has(this.book.head(id))) ||
      [...own, ...lessons.flatMap(({ traits }) => traits)].some((one) => keys.has(keyOf(one)))
    );
  }

  /** Those among some projects that the user means. A path may mean several, and a name that does is refused. */
  meant<One extends StoredProject>(given: string, among: readonly One[]): One[] {
    const { folder, all } = this.named(given);
    const found = [
      ...new Map(among.flatMap((one) => (all.has(this.book.head(one.id)) ? [[one.id, one]] : []))).values(),
    ];
    if (folder || found.length < 2) return found;
    const labelled = found.filter(({ id }) => folded(this.project(id).name) === folded(given));
    if (labelled.length === 1) return labelled;
    throw this.ambiguity(given, found);
  }

  ambiguity(given: string, found: readonly StoredProject[]): PassInputError {
    const choices = found.map(({ id }) => {
      const { name, root } = this.project(id);
      return `${name} (${id}${root === name ? '' : `, in ${root}`})`;
    });
    return new PassInputError(
      `"${given}" names more than one project. Give one of these, or its id: ${choices.sort().join(', ')}.`,
    );
  }

  /** The project's main checkouts on this machine, or its folder if it has no repository. */
  checkouts(id: string, hints: readonly string[] = []): string[] {
    const head = this.book.head(id);
    const remembered = this.book.shown(id, ...FOLDER_KINDS).flatMap((masked) => unmaskPath(masked, this.#redactor));
    const found = [...hints, ...remembered]
      .filter((cwd) => isAbsolute(cwd) && existsSync(cwd) && this.book.head(this.glance({ cwd }).id) === head)
      .map((cwd) => whereIs(cwd))
      .map(({ folder, repository }) => (repository && !existsSync(join(folder, '.git')) ? repository.top : folder));
    return [...new Set(found)].filter((folder) => existsSync(folder));
  }

  /** For a session whose folder is not on this machine, the same folder in a clone that is. */
  standIn(sighting: Sighting): string | undefined {
    const { id, cwd } = sighting;
    const [clone] = !cwd || (isAbsolute(cwd) && existsSync(cwd)) ? [] : this.checkouts(id);
    if (!cwd || !clone) return undefined;
    const inner = cwd.slice(topOf(sighting)?.length);
    return /worktrees[\\/]/.test(inner) ? clone : join(clone, ...inner.split(/[\\/]/));
  }

  /**
   * Stores what was learnt. Names and paths are kept, masked, for projects that the store already shows and for those
   * in `shown`. Of any other, such as an excluded one, there are only hashes.
   */
  async save(
    ledger: Ledger,
    {
      shown = [],
      unlink,
      always,
    }: { shown?: readonly string[]; unlink?: readonly ProjectLink[]; always?: boolean } = {},
  ): Promise<void> {
    const showable = new Set([...this.#stored, ...shown].map((id) => this.book.head(id)));
    const change = { ...this.book.unsaved((head) => showable.has(head)), unlink };
    if (!always && !unlink && change.facts.length + change.links.length === 0) return;
    await ledger.projectRecords.update(change, interpretMemory);
  }
}
