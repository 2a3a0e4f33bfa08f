import type { Ledger } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { discoverLogs, projectOf } from '@touchstone/transcripts';
import type { LogSelection } from './find-unread.js';
import { identifyLog } from './identify-log.js';
import { matchesProject, type ProjectRef } from './match-project.js';
import { PassInputError } from './pass-input-error.js';

const MOST_NAMED = 20;

/** Throws, saying why, unless a name or path stands for a project that can be judged. It looks into every log. */
export async function requireProject(
  given: string,
  { ledger, redactor, paths, excludeProjects = [] }: LogSelection & { ledger: Ledger; redactor: Redactor },
): Promise<void> {
  const seen: { project: ProjectRef; cwd?: string }[] = [];
  for (const file of await discoverLogs({ paths })) {
    const info = await identifyLog(file).catch(() => undefined);
    if (info) seen.push({ project: projectOf(info.cwd, redactor), cwd: info.cwd });
  }
  const ids = new Set(seen.map(({ project }) => project.id));
  for (const project of await ledger.logs.projects()) if (!ids.has(project.id)) seen.push({ project });

  const forgotten = (await ledger.forgotten()).projects;
  const projects = seen.map(({ project, cwd }) => {
    const names = (name: string): boolean => matchesProject(name, project, redactor, cwd);
    const excluded = excludeProjects.some(names);
    return { name: project.name, meant: names(given), excluded, open: !excluded && !forgotten.has(project.id) };
  });
  const meant = projects.filter((project) => project.meant);
  if (meant.some(({ open }) => open)) return;
  if (meant.some(({ excluded }) => excluded)) {
    throw new PassInputError(
      `Project "${given}" is excluded: take it out of exclude_projects in config.yaml to judge it.`,
    );
  }
  if (meant.length > 0) throw new PassInputError(`Project "${given}" has been forgotten, and is never judged again.`);
  const known = [...new Set(projects.flatMap(({ name, open }) => (open ? name : [])))].sort().slice(0, MOST_NAMED);
  const remedy = known.length > 0 ? `use one of ${known.join(', ')}` : 'name the folder that holds its logs';
  throw new PassInputError(`No log belongs to a project "${given}": ${remedy}.`);
}
