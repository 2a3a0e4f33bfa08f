import { hashPath, type Ledger } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { discoverLogs, projectOf } from '@touchstone/transcripts';
import type { LogSelection } from './find-unread.js';
import { identifyLog } from './identify-log.js';
import { matchesProject, type ProjectRef } from './match-project.js';
import { PassInputError } from './pass-input-error.js';

const MOST_NAMED = 20;

interface Standing extends ProjectRef {
  /** It is what the name or path stands for. */
  readonly meant: boolean;
  readonly excluded: boolean;
  /** Neither excluded nor forgotten. */
  readonly open: boolean;
}

/** Throws, saying why, unless a name or path stands for a project that can be judged. It opens as few logs as it can. */
export async function requireProject(
  given: string,
  { ledger, redactor, paths, excludeProjects = [] }: LogSelection & { ledger: Ledger; redactor: Redactor },
): Promise<void> {
  const forgotten = (await ledger.forgotten()).projects;
  const standingOf = (project: ProjectRef, cwd?: string): Standing => {
    const names = (name: string): boolean => matchesProject(name, project, redactor, cwd);
    const excluded = excludeProjects.some(names);
    const { id, name } = project;
    return { id, name, meant: names(given), excluded, open: !excluded && !forgotten.has(id) };
  };
  const stored = (await ledger.logs.projects()).map((project) => standingOf(project));
  const likely = new Set(stored.flatMap(({ id, meant, open }) => (meant && open ? id : [])));
  // Only a log's working directory shows whether it lies beneath an excluded folder.
  if (likely.size > 0 && excludeProjects.length === 0) return;

  const rows = await ledger.logs.list();
  const first = new Set(rows.flatMap(({ pathHash, projectId }) => (likely.has(projectId ?? '') ? pathHash : [])));
  const files = (await discoverLogs({ paths })).map((file) => ({ file, rank: first.has(hashPath(file.path)) ? 0 : 1 }));
  const seen: Standing[] = [];
  for (const { file } of files.sort((a, b) => a.rank - b.rank)) {
    const info = await identifyLog(file).catch(() => undefined);
    if (!info) continue;
    const standing = standingOf(projectOf(info.cwd, redactor), info.cwd);
    if (standing.meant && standing.open) return;
    seen.push(standing);
  }
  const ids = new Set(seen.map(({ id }) => id));
  const projects = [...seen, ...stored.filter(({ id }) => !ids.has(id))];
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
