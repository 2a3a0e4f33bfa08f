import { PassInputError } from '@touchstone/host';
import type { Ledger, StoredProject } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { LeftOut } from './consent/left-out.js';
import { Projects } from './identity/projects.js';
import type { ProjectOptions } from './manage-projects.js';
import { peekAll } from './survey.js';

export interface ProjectRef {
  readonly id: string;
  readonly name: string;
}

const MOST_NAMED = 20;

const someOf = (names: readonly string[]): string => [...new Set(names)].sort().slice(0, MOST_NAMED).join(', ');

/**
 * The projects that a name or path stands for, among those in the store and any `more`. Throws if there is none, or
 * if a name stands for several.
 */
export async function resolveProjects(
  store: Pick<Ledger, 'logs'> & { readonly projectRecords?: Pick<Ledger['projectRecords'], 'read'> },
  redactor: Redactor,
  given: string,
  more:
    | { readonly projects: Projects; readonly logs: readonly { readonly project: StoredProject }[] }
    | undefined = undefined,
): Promise<ProjectRef[]> {
  const stored = await store.logs.projects();
  const projects =
    more?.projects ?? new Projects((await store.projectRecords?.read()) ?? { facts: [], links: [], stored }, redactor);
  projects.seeFolder(given);
  const matches = projects.meant(given, [...stored, ...(more?.logs ?? []).map(({ project }) => project)]);
  if (matches.length > 0) return matches;
  const known = someOf(stored.map(({ name }) => redactor.redact(name)));
  throw new PassInputError(
    `No project "${given}" has been judged: ${known ? `use one of ${known}` : 'run `touchstone judge` first'}.`,
  );
}

/** Throws, saying why, unless a name or path stands for a project that can be judged. */
export async function requireProject(
  given: string,
  { ledger, redactor, paths, excludeProjects = [] }: ProjectOptions,
): Promise<void> {
  const projects = await Projects.read(ledger, redactor);
  const leftOut = new LeftOut(projects, { excludeProjects }, (await ledger.forgotten()).projects);
  projects.seeFolder(given);
  const stored = await ledger.logs.projects();
  const isStored = projects.meant(given, stored).length > 0;
  // Only a log's working directory shows whether it lies beneath an excluded folder.
  if (isStored && excludeProjects.length === 0) return;

  const infos = await peekAll(paths);
  projects.seeAll(infos);
  const seen = [...new Set(infos.map((info) => projects.see(info)))].map((sighting) => ({
    sighting,
    reason: leftOut.verdict(sighting)?.reason,
  }));
  const reasons = seen.flatMap(({ sighting, reason }) =>
    projects.matches(projects.named(given), sighting) ? [reason] : [],
  );
  if (reasons.some((reason) => !reason || reason === 'held') || (isStored && reasons.length === 0)) return;
  if (reasons.includes('excluded')) {
    throw new PassInputError(
      `Project "${given}" is excluded: take it out of exclude_projects in config.yaml to judge it.`,
    );
  }
  if (reasons.length > 0) throw new PassInputError(`Project "${given}" has been forgotten, and is never judged again.`);
  const open = [...stored, ...seen.flatMap(({ sighting, reason }) => (reason ? [] : sighting))];
  const known = someOf(open.map(({ id }) => projects.project(id).name));
  const remedy = known ? `use one of ${known}` : 'name the folder that holds its logs';
  throw new PassInputError(`No log belongs to a project "${given}": ${remedy}.`);
}

/** Each project's name, or its folder where another of them has that name too. */
export function projectLabels(projects: readonly StoredProject[]): string[] {
  const counts = new Map<string, number>();
  for (const { name } of projects) counts.set(name, (counts.get(name) ?? 0) + 1);
  return projects.map(({ name, root }) => (counts.get(name) !== 1 && root) || name);
}
