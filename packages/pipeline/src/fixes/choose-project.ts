import type { Redactor } from '@touchstone/redact';
import { projectOf } from '@touchstone/transcripts';
import { matchesProject, type ProjectRef } from '../match-project.js';
import { PassInputError } from '../pass-input-error.js';

/** The project that was named, else the one that the command runs in, else the first. */
export function chooseProject<Project extends ProjectRef & { readonly root?: string }>(
  projects: readonly Project[],
  given: string | undefined,
  redactor: Redactor,
): Project {
  const here = projectOf(process.cwd(), redactor).id;
  const meant = projects.filter((project) => given === undefined || matchesProject(given, project, redactor));
  const chosen =
    meant.find(({ id }) => id === here) ?? (given !== undefined && meant.length > 1 ? undefined : meant[0]);
  if (chosen) return chosen;
  const [fault, choices] = meant.length > 1 ? ['names more than one', meant] : ['does not name one', projects];
  const known = choices.map(({ id, name, root }) => `${id} (${root || name})`).join(', ');
  throw new PassInputError(`"${given}" ${fault} of this problem's projects: use one of ${known}.`);
}
