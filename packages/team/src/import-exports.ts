import type { DeliveredPart, Delivery, Ledger, Receipt } from '@touchstone/ledger';
import { interpretMemory, LeftOut, lookalikesOf, Projects, peekAll, placeForeign } from '@touchstone/projects';
import { hasMask, type Redactor } from '@touchstone/redact';
import { Cleaner } from './cleaner.js';
import type { LineOf } from './format.js';
import { type Export, filesMeant, readExports } from './read-export.js';

export interface ImportOptions {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  readonly excludeProjects?: readonly string[];
}

/** What became of one export. */
export interface ImportedFile {
  readonly file: string;
  readonly person: string;
  readonly source: string;
  readonly exportedAt: string;
  /** `superseded` if a later export of its source covers it, and `own` if it is this store's. */
  readonly outcome: Receipt | 'own';
  /** Of what was taken from it. */
  readonly sessions: number;
  readonly findings: number;
  /** The names of its projects that are excluded or forgotten here. */
  readonly leftOut: readonly string[];
}

export interface Imported {
  readonly files: readonly ImportedFile[];
  /** Pairs of projects that may be one repository, though no remote shows it. */
  readonly lookalikes: readonly (readonly [imported: string, other: string])[];
}

function empty({ projects, sessions, problems, findings }: Export): void {
  for (const entries of [projects, sessions, problems, findings]) entries.clear();
}

/** Reads and checks files, and folders of them. An export that a later one covers is emptied, so a year of them fits. */
export function readAll(paths: readonly string[]): Export[] {
  const exports: Export[] = [];
  const latest = new Map<string, string>();
  for (const file of new Set(paths.flatMap(filesMeant))) {
    for (const one of readExports(file)) {
      const { source, scope } = one.header;
      if (scope === 'all' && one.stamp > (latest.get(source) ?? '')) latest.set(source, one.stamp);
      exports.push(one);
    }
    for (const one of exports) if (one.stamp < (latest.get(one.header.source) ?? '')) empty(one);
  }
  return exports;
}

interface Surroundings {
  readonly clean: Cleaner;
  readonly projects: Projects;
  readonly leftOut: LeftOut;
  readonly forgotten: ReadonlySet<string>;
}

/** Two names that are masked alike are still two people's. */
function personOf({ person, source }: LineOf<'export'>, clean: Cleaner): string {
  const name = clean.name(person);
  return hasMask(name) ? `person-${source.slice(0, 6)}` : name;
}

/** Redacts an export again, and files it by project, without what is left out here. It uses the export up, to spare memory. */
function deliveryOf(
  one: Export,
  { clean, projects, leftOut, forgotten }: Surroundings,
): Delivery & { leftOut: string[] } {
  const { source, scope } = one.header;
  const person = personOf(one.header, clean);
  type Filling = DeliveredPart & { [Key in 'sessions' | 'findings']: DeliveredPart[Key][number][] };
  const [parts, refused] = [new Map<string, Filling>(), [] as string[]];
  for (const { id: key, remotes, unread, ...line } of one.projects.values()) {
    const name = clean.name(line.name);
    const printable = remotes.filter((remote) => !/[\s\p{C}]/u.test(remote));
    const { id, ...arrival } = placeForeign(
      { id: key, name, remotes: printable },
      { source, person },
      projects,
      leftOut,
    );
    if (arrival.leftOut) refused.push(name);
    else parts.set(key, { ...arrival, key, project: { id, name, root: '' }, unread, sessions: [], findings: [] });
  }
  const partOf = (session: string): Filling | undefined =>
    forgotten.has(clean.label(session)) ? undefined : parts.get(one.sessions.get(session)?.project ?? '');
  for (const session of one.sessions.values()) partOf(session.id)?.sessions.push(clean.session(session));

  // A title may hold the words of any finding of its problem.
  const untitled = new Set(
    [...one.findings.values()].flatMap(({ session, problem }) => (partOf(session) ? [] : problem)),
  );
  for (const line of one.findings.values()) {
    const part = partOf(line.session);
    if (!part) continue;
    const { problem, mark } = line;
    const title = problem && !untitled.has(problem) ? one.problems.get(problem)?.title : null;
    const finding = clean.finding(line);
    part.findings.push({
      finding: { ...finding, quotes: finding.evidence.map(({ text }) => text) },
      foundAt: Date.parse(line.foundAt),
      mark,
      habit:
        problem === undefined
          ? undefined
          : { key: `${source} ${clean.label(problem ?? line.id)}`, title: title ? clean.name(title) : null },
    });
  }
  empty(one);
  return { source, person, stamp: one.stamp, isWhole: scope === 'all', parts: [...parts.values()], leftOut: refused };
}

/** Merges exports into the store, all or none. It writes nothing else, anywhere. */
export async function importExports(exports: readonly Export[], options: ImportOptions): Promise<Imported> {
  const { ledger, redactor, excludeProjects = [] } = options;
  const [projects, forgotten, own] = [
    await Projects.read(ledger, redactor),
    await ledger.forgotten(),
    await ledger.team.ownSource(),
  ];
  // An exclusion may name a folder, of which only a log shows the repository.
  if (excludeProjects.length > 0) projects.seeAll(await peekAll());
  const clean = new Cleaner(redactor);
  const leftOut = new LeftOut(projects, { excludeProjects }, forgotten.projects);
  const theirs = exports.filter(({ header }) => header.source !== own);
  const deliveries = theirs.map((one) => deliveryOf(one, { clean, projects, leftOut, forgotten: forgotten.sessions }));
  const receipts = await ledger.team.merge(deliveries, interpretMemory);

  const files = exports.map((one): ImportedFile => {
    const { source, exportedAt } = one.header;
    const [{ parts = [], leftOut = [] } = {}, outcome = 'own'] = [
      deliveries[theirs.indexOf(one)],
      receipts[theirs.indexOf(one)],
    ];
    const total = (key: 'sessions' | 'findings'): number =>
      outcome === 'superseded' ? 0 : parts.reduce((sum, part) => sum + part[key].length, 0);
    return {
      ...{ file: one.file, person: personOf(one.header, clean), source, exportedAt, outcome, leftOut },
      sessions: total('sessions'),
      findings: total('findings'),
    };
  });
  const after = await Projects.read(ledger, redactor);
  const pairs = new Map<string, readonly [string, string]>();
  for (const { project } of deliveries.flatMap(({ parts }, index) => (receipts[index] === 'imported' ? parts : []))) {
    const others = lookalikesOf(project.id, after);
    const other = others.find((id) => after.project(id).root) ?? others[0];
    const pair = other && ([after.project(project.id).name, after.project(other).name] as const);
    if (pair) pairs.set(pair.toSorted().join('\n'), pair);
  }
  return { files, lookalikes: [...pairs.values()] };
}

/** Deletes all that was imported from some sources. */
export function removeSources(ledger: Ledger, sources: readonly string[]): Promise<void> {
  return ledger.team.remove(sources, interpretMemory);
}
