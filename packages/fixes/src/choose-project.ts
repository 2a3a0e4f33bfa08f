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
  // A path is shown with its private parts masked, and may be given back so.
  const isShown = ({ id, root }: Project): boolean =>
    [root, projects.project(id).root].some(
      (shown) => shown && (shown === given || shown === given?.replace(/[\\/]$/, '')),
    );
  const shown = among.filter(isShown);
  const meant = given === undefined ? among : shown.length > 0 ? shown : projects.meant(given, among);
  // A project that only a teammate has is no place for a fix.
  const first = meant.find(({ root }) => root) ?? meant[0];
  const chosen =
    meant.find(({ id }) => book.head(id) === here) ?? (given !== undefined && meant.length > 1 ? undefined : first);
  if (chosen) return chosen;
  if (meant.length > 1) throw projects.ambiguity(given ?? '', meant);
  const known = among.map(({ id, name, root }) => `${id} (${root || name})`).join(', ');
  throw new PassInputError(`"${given}" does not name one of this problem's projects: use one of ${known}.`);
}
