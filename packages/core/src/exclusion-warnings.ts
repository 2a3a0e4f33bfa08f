import { nearestName } from '@touchstone/config';
import type { ProjectMemory } from '@touchstone/ledger';
import { unmatchedExclusions } from '@touchstone/projects';
import type { SetUp } from './set-up.js';
import { withLedger } from './store.js';

/** A store that cannot be opened is for the command itself to report. */
const remembered = (): Promise<ProjectMemory | undefined> =>
  withLedger((ledger) => ledger.projectRecords.read()).catch(() => undefined);

/** The projects that an entry may be meant for: misspelt, in curly quotes, in a mistyped path, or several in one. */
function meantBy(entry: string, projects: readonly string[]): string[] {
  const names = entry.split(/[,;]/).map((part) => part.split(/[\\/]/).findLast(Boolean) ?? '');
  const meant = names.flatMap((name) => nearestName(name.replace(/[\p{Pi}\p{Pf}"'„]/gu, ''), projects) ?? []);
  return [...new Set(meant)];
}

function describe(entry: string, meant: readonly string[]): string {
  const remedy =
    meant.length === 0
      ? "check it against the projects in `touchstone scan`, unless that project's logs are yet to come"
      : `if you meant ${meant.join(' and ')}, list ${meant.length > 1 ? 'each' : 'it'} under exactly that name`;
  return `"${entry}" in exclude_projects leaves out no log: ${remedy}.`;
}

/** A warning for each exclusion that leaves out none of the agents' logs. */
export async function idleExclusionWarnings({ settings, redactor }: SetUp): Promise<string[]> {
  const { unmatched, included } = await unmatchedExclusions(redactor, settings, await remembered());
  return unmatched.map((entry) => describe(entry, meantBy(entry, included)));
}

/** Only for the exclusions that look meant for one of `projects`, so that a sound config costs no look at the logs. */
export async function missedExclusionWarnings(
  { settings, redactor }: SetUp,
  paths: readonly string[],
  projects: readonly string[],
): Promise<string[]> {
  const names = [...new Set(projects)];
  const excludeProjects = settings.excludeProjects.filter((entry) => meantBy(entry, names).length > 0);
  if (excludeProjects.length === 0) return [];
  const { unmatched } = await unmatchedExclusions(redactor, { paths, excludeProjects }, await remembered());
  return unmatched.map((entry) => describe(entry, meantBy(entry, names)));
}
