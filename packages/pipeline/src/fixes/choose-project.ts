import type { Redactor } from '@touchstone/redact';
import { projectOf } from '@touchstone/transcripts';
import { matchesProject, type ProjectRef } from '../match-project.js';
import { PassInputError } from '../pass-input-error.js';

/** The project that was named, else the one that the command runs in, else the first. */
export function chooseProject<Project extends ProjectRef>(
  projects: readonly Project[],
  given: string | undefined,
  redactor: Redactor,
): Project {
  const here = projectOf(process.cwd(), redactor).id;
  const meant = projects.filter((project) => given === undefined || matchesProject(given, project, redactor));
  const chosen =
    meant.find(({ id }) => id === here) ?? (given !== undefined && meant.length > 1 ? undefined : meant[0]);
  if (chosen) return chosen;
  const known = projects.map(({ id, name }) => `${name} (${id})`).join(', ');
  throw new PassInputError(`"${given}" does not name one of this problem's projects: use one of ${known}.`);
}
