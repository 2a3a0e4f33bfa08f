import { PassInputError, workingFolder } from '@touchstone/host';
import type { StoredProject } from '@touchstone/ledger';
import type { Projects } from '@touchstone/projects';
import { folderNamedBy } from '@touchstone/projects';

/** Where the user would have a fix go: the folder that they named, or else the one that they are in. */
export function foldersMeant(given: string | undefined): string[] {
  return [folderNamedBy(given ?? '') ?? [], workingFolder()].flat();
}

/** The project that was named, else the one that the command runs in, else the first. */
export function chooseProject<Project extends StoredProject>(
  among: readonly Project[],
  given: string | undefined,
  projects: Projects,
): Project {
  const { book } = projects;
  const here = book.head(projects.glance({ cwd: workingFolder() }).id);
  const meant = given === undefined ? among : projects.meant(given, among);
  const chosen =
    meant.find(({ id }) => book.head(id) === here) ?? (given !== undefined && meant.length > 1 ? undefined : meant[0]);
  if (chosen) return chosen;
  if (meant.length > 1) throw projects.ambiguity(given ?? '', meant);
  const known = among.map(({ id, name, root }) => `${id} (${root || name})`).join(', ');
  throw new PassInputError(`"${given}" does not name one of this problem's projects: use one of ${known}.`);
}
