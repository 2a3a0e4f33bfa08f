import { readBindings } from '@touchstone/hook';
import {
  type ListedProject,
  listProjects,
  mergeProjects as merge,
  type ProjectOptions,
  releaseProjects as release,
  unmergeProject as unmerge,
} from '@touchstone/projects';
import { clearChecked } from './judge/idle.js';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';

async function withProjects<Result>(work: (options: ProjectOptions) => Promise<Result>): Promise<Result> {
  const { settings, redactor } = setUp();
  const options = { redactor, excludeProjects: settings.excludeProjects, bindings: readBindings() };
  const result = await withLedger((ledger) => work({ ...options, ledger }), { create: true });
  clearChecked();
  return result;
}

/** Lists the projects of the store, of the agents' logs, and of any logs under `paths`. */
export function projects({ paths }: { readonly paths?: readonly string[] } = {}): Promise<ListedProject[]> {
  return withProjects((options) => listProjects({ ...options, paths }));
}

/** Joins projects that are one repository. Each is given by its name, its id or a folder. */
export function mergeProjects(names: readonly string[]): Promise<ListedProject> {
  return withProjects((options) => merge(names, options));
}

/** Undoes a merge, and returns the projects that there now are. */
export function unmergeProject(name: string): Promise<ListedProject[]> {
  return withProjects((options) => unmerge(name, options));
}

/** Lets the sessions that were held back be judged: those of some projects, or with none named, all. */
export function releaseProjects(names: readonly string[]): Promise<ListedProject[]> {
  return withProjects((options) => release(names, options));
}
