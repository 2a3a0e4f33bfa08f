import type { ProjectMemory } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { NO_MEMORY, Projects } from '../identity/projects.js';
import { peekAll } from '../survey.js';

export interface UnmatchedExclusions {
  /** The entries that stand for no log's project. */
  readonly unmatched: readonly string[];
  /** The names of the projects that no entry stands for. */
  readonly included: readonly string[];
}

/** Finds the exclusions that leave out no log. */
export async function unmatchedExclusions(
  redactor: Redactor,
  { paths, excludeProjects = [] }: { readonly paths?: readonly string[]; readonly excludeProjects?: readonly string[] },
  memory: ProjectMemory = NO_MEMORY,
): Promise<UnmatchedExclusions> {
  const projects = new Projects(memory, redactor);
  for (const given of excludeProjects) projects.seeFolder(given);
  const infos = excludeProjects.length > 0 ? await peekAll(paths) : [];
  projects.seeAll(infos);
  const unmatched = new Set(excludeProjects);
  const included = new Set<string>();
  for (const sighting of new Set(infos.map((info) => projects.see(info)))) {
    const matching = excludeProjects.filter((given) => projects.matches(projects.named(given), sighting));
    if (matching.length === 0) included.add(projects.project(sighting.id).name);
    for (const given of matching) unmatched.delete(given);
  }
  return { unmatched: [...unmatched], included: [...included] };
}
