import { hash } from 'node:crypto';
import type { ProjectChange, ProjectFact, ProjectLink, ProjectMemory, StoredProject } from '@touchstone/ledger';
import { folded, lastName, spell } from './spelling.js';

/**
 * - `clone` and `worktree` are folders in a repository, `plain` one that was seen to be in none, and `lost` one that
 *   was never seen on this machine. `under` is a folder above any but a worktree.
 * - `title` is the remote, or else the folder; `remote` says which. `label` is each ending of it, and `name` any other.
 * - `fingerprint` knows a clone after it is renamed. `path` is a remote without its host, `alias` one whose host is not real.
 * - `released` is the user's word that it is none of the projects that are left out.
 */
export type FactKind =
  FolderKind | 'under' | 'title' | 'remote' | 'label' | 'name' | 'fingerprint' | 'path' | 'alias' | 'released';
export type FolderKind = (typeof FOLDER_KINDS)[number];

/** Best known first. */
export const FOLDER_KINDS = ['clone', 'plain', 'worktree', 'lost'] as const;

/** A fact without its project. */
export type Trait = Omit<ProjectFact, 'project'>;

export function trait(kind: FactKind, value: string, shown: string | null = null): Trait {
  return { kind, hash: hash('sha256', value, 'hex').slice(0, 16), shown };
}

export const keyOf = ({ kind, hash }: Trait): string => `${kind} ${hash}`;

/** `api`, `acme/api` and so on, to the whole title. */
function endingsOf(title: string): string[] {
  const parts = title.split(/[\\/]/).filter(Boolean);
  return [...parts.slice(1).map((_, count) => parts.slice(-count - 1).join('/')), title];
}

/** What a project is called by, from its masked remote or folder. */
export function titleTraits(title: string): Trait[] {
  return [trait('title', title, title), ...endingsOf(title).map((ending) => trait('label', folded(ending)))];
}

function addTo<Value>(map: Map<string, Value[]>, key: string, value: Value): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/**
 * What is known of projects, in memory. Facts belong to an id, a hash of a remote or a folder. Ids that are linked are
 * one project, which goes by the best known of them, its head.
 */
export class ProjectBook {
  readonly #facts = new Map<string, Map<string, ProjectFact>>();
  readonly #holders = new Map<string, string[]>();
  readonly #links: ProjectLink[];
  readonly #linkedFrom = new Set<string>();
  /** What the store has, by id and key. */
  readonly #saved = new Map<string, string | null>();
  readonly #savedLinks: number;
  #groups?: Map<string, string[]>;
  /** Rises with every change, so that what was worked out from the book can be kept until then. */
  version = 0;

  constructor({ facts, links, stored }: ProjectMemory) {
    this.#links = [];
    for (const link of links) this.link(link);
    this.#savedLinks = this.#links.length;
    for (const fact of facts) {
      this.add(fact.project, [fact]);
      this.#saved.set(`${fact.project} ${keyOf(fact)}`, fact.shown);
    }
    for (const { id, name, root } of stored) {
      if (this.shown(id, 'title').length > 0) continue;
      const folder = root ? [trait('lost', spell(root), root)] : [];
      this.add(id, [...titleTraits(root || name), trait('name', folded(name)), ...folder]);
    }
  }

  add(project: string, traits: readonly Trait[]): void {
    const own = this.#facts.get(project) ?? new Map<string, ProjectFact>();
    this.#facts.set(project, own);
    for (const one of traits) {
      const earlier = own.get(keyOf(one));
      if (earlier && (one.shown === null || one.shown === earlier.shown)) continue;
      own.set(keyOf(one), { ...one, project });
      if (!earlier) addTo(this.#holders, keyOf(one), project);
      this.#changed();
    }
  }

  /** A folder is linked by itself only to the first repository that it is found in. */
  link(link: ProjectLink): void {
    if (link.from === link.to || (link.kind === 'learnt' && this.#linkedFrom.has(`learnt ${link.from}`))) return;
    this.#links.push(link);
    this.#linkedFrom.add(`${link.kind} ${link.from}`);
    this.#changed();
  }

  get links(): readonly ProjectLink[] {
    return this.#links;
  }

  knows(id: string): boolean {
    return this.#facts.has(id);
  }

  wasMerged(id: string): boolean {
    return this.#linkedFrom.has(`merged ${id}`);
  }

  /** The ids that have any of these traits, the last to get one last. */
  holders(...traits: Trait[]): string[] {
    return traits.flatMap((one) => this.#holders.get(keyOf(one)) ?? []);
  }

  /** The ids of one project, its head first. */
  members(id: string): readonly string[] {
    if (!this.#groups) {
      this.#groups = new Map();
      for (const { from, to } of this.#links) {
        const [lesser, greater] = [this.members(from), this.members(to)];
        if (lesser === greater) continue;
        const group =
          this.#rank(lesser[0]) > this.#rank(greater[0]) ? [...lesser, ...greater] : [...greater, ...lesser];
        for (const member of group) this.#groups.set(member, group);
      }
    }
    return this.#groups.get(id) ?? [id];
  }

  head(id: string): string {
    return this.members(id)[0] ?? id;
  }

  heads(): string[] {
    return [...new Set(Array.from(this.#facts.keys(), (id) => this.head(id)))];
  }

  /** A project's facts of some kinds, in the order of the kinds. */
  facts(id: string, ...kinds: FactKind[]): ProjectFact[] {
    const all = this.members(id).flatMap((member) => [...(this.#facts.get(member)?.values() ?? [])]);
    return kinds.flatMap((kind) => all.filter((fact) => fact.kind === kind));
  }

  has(id: string, ...kinds: FactKind[]): boolean {
    return this.facts(id, ...kinds).length > 0;
  }

  shown(id: string, ...kinds: FactKind[]): string[] {
    return [...new Set(this.facts(id, ...kinds).flatMap(({ shown }) => shown ?? []))];
  }

  /** The project of an id. Where another has its name, it goes by more of its remote, or by its folder. */
  project(id: string): StoredProject {
    const head = this.head(id);
    const [title = 'unknown'] = this.shown(head, 'title');
    const isOwn = (label: string): boolean =>
      this.holders(trait('label', folded(label))).every((other) => other === head || this.head(other) !== other);
    const names = this.has(head, 'remote') ? endingsOf(title) : [lastName(title), title];
    const name = names.find(isOwn) ?? `${lastName(title)}-${head.slice(0, 6)}`;
    return { id: head, name, root: this.shown(head, ...FOLDER_KINDS)[0] ?? '' };
  }

  /** What the store lacks. Only the projects that `mayShow` allows give their masked text. */
  unsaved(mayShow: (head: string) => boolean): ProjectChange {
    const facts = [...this.#facts].flatMap(([id, own]) =>
      [...own.values()].flatMap((fact) => {
        const saved = this.#saved.get(`${id} ${keyOf(fact)}`);
        if (saved === fact.shown) return [];
        const shown = mayShow(this.head(id)) ? fact.shown : null;
        return saved !== undefined && shown === null ? [] : { ...fact, shown };
      }),
    );
    return { facts, links: this.#links.slice(this.#savedLinks) };
  }

  /** Everything, for another thread. */
  get memory(): ProjectMemory {
    return { facts: [...this.#facts.values()].flatMap((own) => [...own.values()]), links: this.#links, stored: [] };
  }

  #rank(id = ''): number {
    const kinds = Array.from(this.#facts.get(id)?.values() ?? [], ({ kind }) => kind);
    return ['title', 'plain', 'clone', 'remote'].findLastIndex((kind) => kinds.includes(kind));
  }

  #changed(): void {
    this.#groups = undefined;
    this.version++;
  }
}
