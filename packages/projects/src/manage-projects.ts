import { existsSync } from 'node:fs';
import { sessionLabel } from '@touchstone/batcher';
import { PassInputError } from '@touchstone/host';
import type { Ledger, StoredProject } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { type ConsentOptions, LeftOut, type Verdict } from './consent/left-out.js';
import { FOLDER_KINDS, trait } from './identity/project-book.js';
import { Projects } from './identity/projects.js';
import { spellings } from './identity/spelling.js';
import { peekAll } from './survey.js';

export interface ProjectOptions extends Omit<ConsentOptions, 'destination'> {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  /** Logs to look at beside those in the agents' own folders. */
  readonly paths?: readonly string[];
}

export interface ListedProject extends StoredProject {
  readonly remote: string | null;
  readonly folders: readonly string[];
  /** Judged or not. */
  readonly sessions: number;
  /** Why its sessions are not sent, if they are not. */
  readonly leftOut: Exclude<Verdict['reason'], 'bound'> | null;
  /** The only destination that its sessions go to, if it has one. */
  readonly boundTo: string | null;
  /** The ids that were merged into it. */
  readonly merged: readonly string[];
}

interface Survey {
  readonly projects: Projects;
  /** Those with sessions, or that the user has merged. */
  readonly listed: ListedProject[];
}

async function survey(options: ProjectOptions, named: readonly string[] = []): Promise<Survey> {
  const { ledger, redactor, paths = [] } = options;
  const projects = await Projects.read(ledger, redactor);
  const remembered = new Set(projects.list().map(({ id }) => id));
  const { book } = projects;
  const forgotten = await ledger.forgotten();
  // No destination is any binding's own, so that a session is held here if any command would hold it.
  const leftOut = new LeftOut(projects, { ...options, destination: '' }, forgotten.projects);
  const infos = [...(await peekAll()), ...(paths.length > 0 ? await peekAll(paths) : [])];
  projects.seeAll(infos);
  for (const given of named) {
    const { folder } = projects.named(given);
    if (folder && existsSync(folder)) remembered.add(book.head(projects.see({ cwd: folder }).id));
  }

  const sessions = new Map<string, Map<string, Verdict | undefined>>();
  const note = (id: string, session: string, verdict?: Verdict): void => {
    if (!forgotten.sessions.has(session))
      sessions.set(book.head(id), (sessions.get(book.head(id)) ?? new Map()).set(session, verdict));
  };
  for (const { projectId, session } of await ledger.logs.list()) if (projectId && session) note(projectId, session);
  for (const { projectId, id, person } of await ledger.logs.judgedSessions({ team: true }))
    if (person) note(projectId, id);
  for (const info of infos) {
    const sighting = projects.see(info);
    note(sighting.id, sessionLabel(info.sessionId, redactor), leftOut.verdict(sighting));
  }
  const masked = (id: string, ...kinds: Parameters<typeof book.shown>[1][]): string[] =>
    book.shown(id, ...kinds).map((text) => redactor.redact(text));
  const listed = projects.list().flatMap((project) => {
    const { id } = project;
    const members = book.members(id);
    const verdicts = [...(sessions.get(id)?.values() ?? [])];
    if (verdicts.length === 0 && !members.some((member) => remembered.has(member))) return [];
    const names = (given: string): boolean => projects.named(given).all.has(id);
    const reasons = [
      projects.isForgotten(id, forgotten.projects) && ('forgotten' as const),
      options.excludeProjects?.some(names) && ('excluded' as const),
      ...verdicts.map(
        (verdict) => verdict && (verdict.reason === 'excluded' || verdict.reason === 'held') && verdict.reason,
      ),
    ];
    return {
      ...project,
      remote: masked(id, 'remote')[0] ?? null,
      folders: masked(id, ...FOLDER_KINDS),
      sessions: verdicts.length,
      leftOut: reasons.find(Boolean) || null,
      boundTo: options.bindings?.find(({ folder }) => names(folder))?.destination ?? null,
      merged: members.filter((member) => book.wasMerged(member)),
    };
  });
  return { projects, listed };
}

const openIds = (listed: readonly ListedProject[]): string[] =>
  listed.flatMap(({ id, leftOut }) => (leftOut ? [] : id));

function theOne({ projects, listed }: Survey, given: string): ListedProject {
  const { exact } = projects.named(given);
  const [one, ...others] = projects.meant(
    given,
    listed.filter(({ id }) => exact.has(id)),
  );
  if (one && others.length > 0) throw projects.ambiguity(given, [one, ...others]);
  if (one) return one;
  throw new PassInputError(
    `There is no project "${given}": \`touchstone projects\` lists them, and \`touchstone projects PATH\` adds those of logs that lie elsewhere.`,
  );
}

/** Lists the projects of the store and of the logs, and remembers them. */
export async function listProjects(options: ProjectOptions): Promise<ListedProject[]> {
  const { projects, listed } = await survey(options);
  await projects.save(options.ledger, { shown: openIds(listed) });
  return listed;
}

/** Says that some projects are one repository, and returns it. The last of them is kept, unless another is better known. */
export async function mergeProjects(names: readonly string[], options: ProjectOptions): Promise<ListedProject> {
  const found = await survey(options, names);
  const { projects, listed } = found;
  const { book } = projects;
  const chosen = [...new Set(names.map((given) => theOne(found, given)))];
  const { id: to, name } = chosen.at(-1) as ListedProject;
  if (chosen.length < 2) throw new PassInputError(`${names.join(' and ')} are one project already, ${name}.`);
  const gone = chosen.find(({ leftOut }) => leftOut === 'forgotten');
  if (gone) throw new PassInputError(`${gone.name} has been forgotten, so nothing can be merged with it.`);

  // Sessions that began in a subfolder of a folder from elsewhere look like projects of their own.
  const tops = chosen.flatMap(({ id }) => book.facts(id, 'lost'));
  const beneath = book
    .holders(...tops.map((top) => ({ ...top, kind: 'under' })))
    .filter((id) => !book.has(id, 'clone', 'worktree', 'plain') && listed.some((one) => one.id === id && !one.leftOut));
  for (const from of [...chosen.map(({ id }) => id), ...beneath]) {
    if (book.head(from) !== book.head(to)) book.link({ from, to, kind: 'merged' });
  }
  const isOpen = chosen.every(({ leftOut }) => leftOut !== 'excluded');
  await projects.save(options.ledger, { shown: isOpen ? [to, ...openIds(listed)] : [] });
  return (await survey(options, names)).listed.find(({ id }) => id === book.head(to)) as ListedProject;
}

/** Takes a project out of the one that it was merged into, or undoes every merge into it. Returns the projects there now are. */
export async function unmergeProject(given: string, options: ProjectOptions): Promise<ListedProject[]> {
  const found = await survey(options);
  const { projects } = found;
  const { book } = projects;
  const { id, name } = theOne(found, given);
  const members = book.members(id);
  const merges = book.links.filter(({ from, kind }) => kind === 'merged' && members.includes(from));
  if (merges.length === 0)
    throw new PassInputError(`Nothing has been merged with ${name}, so there is nothing to undo.`);
  const { folder, name: wanted } = projects.named(given);
  const traits = folder
    ? spellings(folder).map((spelt) => trait('under', spelt))
    : [trait('name', wanted), trait('label', given.toLowerCase())];
  const meant = new Set([given, ...book.holders(...traits)]);
  const own = meant.has(id) ? [] : merges.filter(({ from }) => meant.has(from));
  await projects.save(options.ledger, { unlink: own.length > 0 ? own : merges });
  return (await survey(options)).listed.filter((project) => members.includes(project.id));
}

/** Lets sessions that were held back be sent: those of some projects, or with none named, all. Returns those projects. */
export async function releaseProjects(names: readonly string[], options: ProjectOptions): Promise<ListedProject[]> {
  const found = await survey(options);
  const chosen =
    names.length > 0
      ? names.map((given) => theOne(found, given))
      : found.listed.filter(({ leftOut }) => leftOut === 'held');
  for (const { id, name, leftOut } of chosen) {
    if (leftOut === 'excluded')
      throw new PassInputError(`${name} is excluded: take it out of exclude_projects in config.yaml to judge it.`);
    if (leftOut !== 'held') throw new PassInputError(`No session of ${name} is held back.`);
    found.projects.book.add(id, [trait('released', id)]);
  }
  await found.projects.save(options.ledger, { shown: chosen.map(({ id }) => id) });
  return chosen.map((project) => ({ ...project, leftOut: null }));
}
