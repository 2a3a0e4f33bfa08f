import type { Redactor } from '@touchstone/redact';
import { discoverLogs, projectOf } from '@touchstone/transcripts';
import type { LogSelection } from './find-unread.js';
import { identifyLog } from './identify-log.js';
import { matchesProject } from './match-project.js';

export interface UnmatchedExclusions {
  /** The entries that stand for no log's project. */
  readonly unmatched: readonly string[];
  /** The names of the projects that no entry stands for. Complete only if some entry is unmatched. */
  readonly included: readonly string[];
}

/** Finds the exclusions that leave out no log. It looks into logs only until each has matched one. */
export async function unmatchedExclusions(
  redactor: Redactor,
  { paths, excludeProjects = [] }: Pick<LogSelection, 'paths' | 'excludeProjects'>,
): Promise<UnmatchedExclusions> {
  const unmatched = new Set(excludeProjects);
  const included = new Set<string>();
  const seen = new Set<string | undefined>();
  for (const file of unmatched.size > 0 ? await discoverLogs({ paths }) : []) {
    const info = await identifyLog(file).catch(() => undefined);
    if (!info || seen.has(info.cwd)) continue;
    seen.add(info.cwd);
    const project = projectOf(info.cwd, redactor);
    const matching = excludeProjects.filter((given) => matchesProject(given, project, redactor, info.cwd));
    if (matching.length === 0) included.add(project.name);
    for (const given of matching) unmatched.delete(given);
    if (unmatched.size === 0) break;
  }
  return { unmatched: [...unmatched], included: [...included] };
}
