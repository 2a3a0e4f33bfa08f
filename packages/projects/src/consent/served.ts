import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { isInside, PassInputError, workingFolder } from '@touchstone/host';
import type { StoredProject } from '@touchstone/ledger';
import { type LogInfo, type ReadOptions, whereIs } from '@touchstone/transcripts';
import { Projects } from '../identity/projects.js';
import type { ProjectOptions } from '../manage-projects.js';
import { peekAll } from '../survey.js';
import { type ConsentOptions, LeftOut, projectsOpenTo, type Verdict } from './left-out.js';

/** What an agent may be told of. */
export interface ServedProjects {
  readonly projects: Projects;
  /** Never empty. A project that has not been judged is among them too. */
  readonly served: readonly StoredProject[];
  /** Also leaves out what their sessions did in any other project. */
  readonly leftOut: LeftOut;
}

/** An agent reads these, so none names a project, a folder or a destination. */
const REFUSALS: Record<Verdict['reason'], string> = {
  excluded: 'This project is under exclude_projects in config.yaml, so nothing of it is served.',
  forgotten: 'This project has been forgotten, so nothing of it is served.',
  bound:
    "This project's hook binds it to one model, and an agent's model is another destination, so nothing of it is served. Only the person can allow that, by starting the server with --ignore-binding.",
  held: 'This folder may be part of a project that is left out, so nothing of it is served. `touchstone projects` tells the person more.',
};

/** Also leaves out the folders of every project that is not `served`. One of no project, such as `/etc`, stays in. */
class AllOthers extends LeftOut {
  readonly served = new Set<string>();
  readonly #projects: Projects;

  constructor(projects: Projects, options: ConsentOptions, forgotten: ReadonlySet<string>) {
    super(projects, options, forgotten);
    this.#projects = projects;
  }

  override testFor(info: LogInfo): ReadOptions['leaveOut'] {
    const { cwd: start = '', subagent } = info;
    const { book } = this.#projects;
    const isLeftOut = super.testFor(info);
    const known = new Map<string, boolean>();
    const isOthers = (cwd: string, remote?: string): boolean => {
      const { id } = this.#projects.glance({ cwd, remote });
      if (this.served.has(book.head(id)) || (cwd === start && !subagent)) return false;
      if (remote || book.knows(id) || whereIs(cwd).repository) return true;
      // Outside a repository every folder is a project, so those above count too, short of where the session began.
      const parent = dirname(cwd);
      return parent !== cwd && !isInside(parent, start) && isOthers(parent);
    };
    return (cwd, remote) => {
      const key = `${cwd}\0${remote}`;
      if (!known.has(key)) known.set(key, isOthers(cwd, remote));
      return known.get(key) === true || isLeftOut?.(cwd, remote) === true;
    };
  }
}

/**
 * The project of the working folder, or those that a name or path stands for, less any that may not go to an agent.
 * Nothing says which model an agent uses, so no binding is to that one. Throws if none is left.
 */
export async function servedProjects(given: string | undefined, options: ProjectOptions): Promise<ServedProjects> {
  const { ledger, redactor } = options;
  const consent = { ...options, destination: '' };
  const projects = await Projects.read(ledger, redactor);
  const forgotten = (await ledger.forgotten()).projects;
  const leftOut = new AllOthers(projects, consent, forgotten);
  const { book } = projects;
  const stored = await ledger.logs.projects();
  const open = await projectsOpenTo(consent);

  const folder = given === undefined ? workingFolder() : projects.named(given).folder;
  const here = folder !== undefined && existsSync(folder) ? projects.see({ cwd: folder }) : undefined;
  const refused = here && leftOut.verdict(here);
  if (refused) throw new PassInputError(REFUSALS[refused.reason]);
  let ids = here ? [book.head(here.id)] : [];
  if (given !== undefined && !(here && whereIs(here.cwd ?? '').repository)) {
    const among = (): string[] => [...projects.named(given).all].filter((id) => book.shown(id, 'title').length > 0);
    projects.seeFolder(given);
    if (among().length === 0) projects.seeAll(await peekAll());
    ids = among();
    if (!folder && ids.length > 1) ids = ids.filter((id) => projects.project(id).name === given);
    if (ids.length === 0)
      throw new PassInputError(
        "The server's --project does not name one known project: give its folder, or its id from `touchstone projects`.",
      );
  }

  const reasonFor = (id: string): Verdict['reason'] | undefined => {
    if (leftOut.coversProject(id)) return projects.isForgotten(id, forgotten) ? 'forgotten' : 'excluded';
    const { reason } =
      projects.checkouts(id).flatMap((cwd) => leftOut.verdict(projects.glance({ cwd })) ?? [])[0] ?? {};
    if (reason || stored.every((one) => book.head(one.id) !== id || open.has(one.id))) return reason;
    return options.bindings?.some((binding) => projects.named(binding.folder).all.has(id)) ? 'bound' : 'held';
  };
  const allowed = leftOut.served;
  for (const id of ids) if (!reasonFor(id)) allowed.add(id);
  if (allowed.size === 0) throw new PassInputError(REFUSALS[reasonFor(ids[0] ?? '') ?? 'held']);
  // The store may have filed a project under an id that has only now turned out to be its own.
  const filed = stored.filter(({ id }) => allowed.has(book.head(id)) && !allowed.has(id));
  const served = [...allowed, ...filed.map(({ id }) => id)].map((id) => ({ ...projects.project(id), id }));
  return { projects, served, leftOut };
}
