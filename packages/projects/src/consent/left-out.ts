import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute } from 'node:path';
import { homeFolder, isInside, realOrGiven } from '@touchstone/host';
import type { Ledger, StoredProject } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import type { LogInfo, ReadOptions } from '@touchstone/transcripts';
import { keyOf, trait } from '../identity/project-book.js';
import { type Naming, Projects } from '../identity/projects.js';
import type { Sighting } from '../identity/sighting.js';
import { folded, foldersUp, nearestExisting, spell, spellings } from '../identity/spelling.js';
import type { AgentConsent } from './agent-consent.js';

/** A project whose sessions go to one destination only, as after `hook install --project`. */
export interface Binding {
  readonly folder: string;
  readonly destination: string;
}

export interface ConsentOptions {
  readonly excludeProjects?: readonly string[];
  readonly bindings?: readonly Binding[];
  /** Where this command sends. Without it, bindings leave nothing out. */
  readonly destination?: string;
  /** Whose logs may go there. Work that sends nothing has none, and reads every agent's. */
  readonly agentConsent?: AgentConsent;
}

/** Why a session is not sent. One that is `held` may belong to a project that is left out, and nothing can tell. */
export type Verdict =
  | { readonly reason: 'excluded'; readonly entries: readonly string[] }
  | { readonly reason: 'forgotten' }
  | { readonly reason: 'bound'; readonly binding: Binding }
  | { readonly reason: 'held'; readonly suspect: string };

/** `client-feat` gives `client`, `feat` and itself. */
function wordRuns(name: string): string[] {
  const parts = name.split(/([^\p{L}\p{N}]+)/u).slice(0, 24);
  return parts.flatMap((_, from) => parts.slice(from).map((_, count) => parts.slice(from, from + count + 1).join('')));
}

/** The names on the way to a folder. Where a worktree may have gone from there, each run of words in them counts too. */
function namesAround(cwd: string, start: string | undefined, mayBeWorktree: boolean): string[] {
  const here = isAbsolute(cwd) ? spell(nearestExisting(cwd)) : '';
  const neutral = new Set([homeFolder(), ...(start ? [start] : [])].flatMap((path) => foldersUp(spell(path))));
  return foldersUp(spell(cwd))
    .filter((folder) => !neutral.has(folder))
    .flatMap((folder) => {
      const name = folded(folder.slice(folder.lastIndexOf('/') + 1));
      return mayBeWorktree && folder.length > here.length ? wordRuns(name) : [name];
    });
}

/** The projects whose work is not sent. It fails closed. */
export class LeftOut {
  /** Changes whenever the projects do. Undefined if there are none. */
  readonly hash: string | undefined;
  readonly #agents: AgentConsent | undefined;
  readonly #projects: Projects;
  readonly #excluded: readonly string[];
  readonly #forgotten: ReadonlySet<string>;
  readonly #bindings: readonly Binding[];
  readonly #elsewhere: readonly Binding[];

  constructor(projects: Projects, options: ConsentOptions, forgotten: ReadonlySet<string> = new Set()) {
    const { excludeProjects = [], bindings = [], destination } = options;
    this.#agents = options.agentConsent;
    this.#projects = projects;
    this.#excluded = excludeProjects;
    this.#forgotten = forgotten;
    this.#bindings = bindings;
    this.#elsewhere = bindings.filter((binding) => destination !== undefined && binding.destination !== destination);
    const all = [...excludeProjects, ...forgotten, ...this.#elsewhere.map(({ folder }) => folder)].sort();
    const merges = projects.book.links.flatMap(({ from, to, kind }) => (kind === 'merged' ? from + to : []));
    this.hash = all.length > 0 ? hash('sha256', [...all, ...merges].join('\n')).slice(0, 16) : undefined;
    for (const given of [...excludeProjects, ...bindings.map(({ folder }) => folder)]) projects.seeFolder(given);
  }

  /** Ask this last, since each session that it turns away is reported to the user. */
  admitsAgent(info: LogInfo): boolean {
    return this.#agents?.admits(info) ?? true;
  }

  /** Whether a whole project is excluded or forgotten. */
  coversProject(id: string): boolean {
    const projects = this.#projects;
    return (
      projects.isForgotten(id, this.#forgotten) ||
      this.#excluded.some((given) => projects.named(given).all.has(projects.book.head(id)))
    );
  }

  /** The bindings that decide for a session: those made in its own project, or else the nearest above it. */
  bindingsOf(sighting: Sighting): Binding[] {
    const projects = this.#projects;
    const naming = ({ folder }: Binding): Naming => projects.named(folder);
    const matching = this.#bindings
      .filter((binding) => projects.matches(naming(binding), sighting))
      .sort((a, b) => b.folder.length - a.folder.length);
    const own = matching.filter((binding) => naming(binding).exact.has(projects.book.head(sighting.id)));
    const around = own.find((binding) => sighting.own.some((one) => naming(binding).keys.has(keyOf(one))));
    return around ? [around] : own.length > 0 ? own : matching.slice(0, 1);
  }

  /** Undefined for a session that may be sent. With `start`, it is about a folder that a session begun there visits. */
  verdict(sighting: Sighting, start?: string): Verdict | undefined {
    if (!this.hash) return undefined;
    const projects = this.#projects;
    if (
      this.#forgotten.has(sighting.folderId) ||
      sighting.lessons.some(({ id }) => projects.isForgotten(id, this.#forgotten))
    )
      return { reason: 'forgotten' };
    const entries = this.#excluded.filter((given) => projects.matches(projects.named(given), sighting));
    if (entries.length > 0) return { reason: 'excluded', entries };
    const bindings = this.bindingsOf(sighting);
    const binding = bindings.find((one) => this.#elsewhere.includes(one));
    if (binding) return { reason: 'bound', binding };

    if (projects.book.has(sighting.id, 'released')) return undefined;
    const isBound = bindings.some(({ folder }) => projects.named(folder).exact.has(projects.book.head(sighting.id)));
    const suspects: (readonly [given: string, shown: string])[] = [
      ...this.#excluded.map((given) => [given, `the excluded project "${given}"`] as const),
      ...(isBound ? [] : this.#elsewhere).map(
        ({ folder, destination }) => [folder, `${folder}, whose sessions go only to ${destination}`] as const,
      ),
      ...[...this.#forgotten]
        .filter((id) => projects.book.has(id, 'clone', 'remote') && projects.isForgotten(id, this.#forgotten))
        .map((id) => [id, 'a project that was forgotten'] as const),
    ];
    const [, suspect] = suspects.find(([given]) => this.#mayBelong(sighting, projects.named(given), start)) ?? [];
    return suspect === undefined ? undefined : { reason: 'held', suspect };
  }

  /** The test for the folders that a session moves to, or inherits history from. */
  testFor({ cwd: start = '' }: LogInfo): ReadOptions['leaveOut'] {
    if (!this.hash) return undefined;
    const known = new Map<string, boolean>();
    const isLeftOut = (cwd: string): boolean => {
      // The session itself has been let through, on the word of its log or of the user.
      if (start && spell(cwd) === spell(start)) return false;
      const parent = dirname(cwd);
      const sighting = this.#projects.glance({ cwd });
      const { reason } = this.verdict(sighting, start) ?? {};
      if (reason && (reason !== 'held' || !isInside(start, cwd) || sighting.rivals.length === 0)) return true;
      // Outside a repository every folder is a project, so those above count too, short of where the session began.
      return parent !== cwd && !isInside(parent, start) && test(parent);
    };
    const test = (folder: string): boolean => {
      const answer = known.get(folder) ?? isLeftOut(folder);
      known.set(folder, answer);
      return answer;
    };
    return (cwd, remote) =>
      test(cwd) || (remote !== undefined && this.verdict(this.#projects.glance({ cwd, remote }), start) !== undefined);
  }

  #mayBelong(
    { id, cwd, unplaced, rivals, lessons }: Sighting,
    { name, all, folder }: Naming,
    start: string | undefined,
  ): boolean {
    const { book } = this.#projects;
    if (unplaced || rivals.some((rival) => all.has(book.head(rival)))) return true;
    const traits = lessons[0]?.traits ?? [];
    // A path that has gone before it was ever seen to be a repository may have been renamed.
    const hasVanished =
      folder !== undefined &&
      !existsSync(folder) &&
      ![...all].some((head) => book.has(head, 'clone', 'plain', 'remote'));
    if (hasVanished && traits.some((one) => keyOf(one) === keyOf(trait('label', name)))) return true;
    if (!cwd || traits.some(({ kind }) => kind === 'clone' || kind === 'remote') || book.has(id, 'clone', 'worktree'))
      return false;

    const known = [...all].filter((head) => book.knows(head));
    const mayHaveWorktrees =
      known.some((head) => book.has(head, 'clone', 'worktree')) ||
      (!(folder && existsSync(folder)) && !known.some((head) => book.has(head, 'plain')));
    const isItsName = (word: string): boolean =>
      word === name || book.holders(trait('name', word)).some((holder) => all.has(book.head(holder)));
    if (namesAround(cwd, start, mayHaveWorktrees).some(isItsName)) return true;

    // A worktree can have any name, so any folder that has gone from this machine unseen may have been one.
    if (!mayHaveWorktrees || start !== undefined) return false;
    if (!isAbsolute(cwd) || existsSync(cwd) || book.has(id, 'plain')) return false;
    const [remains = ''] = spellings(nearestExisting(cwd));
    const isBeside = book
      .holders(trait('under', remains))
      .some((holder) => all.has(book.head(holder)) && book.has(holder, 'clone'));
    return (
      isBeside ||
      foldersUp(remains).length > 1 ||
      [homeFolder(), tmpdir()].some((path) => spell(realOrGiven(path)) === remains)
    );
  }
}

export interface OpenToOptions extends ConsentOptions {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  /** If given, a project must also have been sent to the destination before, or be one of these. */
  readonly sentBefore?: readonly string[];
}

/** The ids of the stored projects whose text may go to a destination. */
export async function projectsOpenTo({
  ledger,
  redactor,
  sentBefore,
  ...consent
}: OpenToOptions): Promise<Set<string>> {
  const projects = await Projects.read(ledger, redactor);
  const leftOut = new LeftOut(projects, consent, (await ledger.forgotten()).projects);
  const before = sentBefore && [...sentBefore, ...(await ledger.projectRecords.sentTo(consent.destination ?? ''))];
  const sent = before && new Set(before.map((id) => projects.book.head(id)));
  const home = redactor.redact(homeFolder());
  const isOpen = ({ id, root }: StoredProject): boolean => {
    const [folder = root.replace(home, () => homeFolder())] = projects.checkouts(id);
    const { lessons, ...seen } = projects.glance({ cwd: folder || undefined });
    const sighting = { ...seen, id, lessons: [{ id, traits: lessons[0]?.traits ?? [] }], rivals: [] };
    return (sent?.has(projects.book.head(id)) ?? true) && !leftOut.coversProject(id) && !leftOut.verdict(sighting);
  };
  return new Set((await ledger.logs.projects()).filter(isOpen).map(({ id }) => id));
}
