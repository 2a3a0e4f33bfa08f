import type { ProjectFact } from '@touchstone/ledger';
import { hasMask } from '@touchstone/redact';
import { normaliseRemote, projectIdOf } from '@touchstone/transcripts';
import type { LeftOut } from '../consent/left-out.js';
import { type Trait, titleTraits, trait } from './project-book.js';
import type { Projects } from './projects.js';
import type { Sighting } from './sighting.js';
import { folded, lastName } from './spelling.js';

/** A project as a teammate's export describes it. Nothing in it is trusted, and it names no folder. */
export interface ForeignProject {
  readonly id: string;
  /** Redacted. */
  readonly name: string;
  readonly remotes: readonly string[];
}

/** What such a project is here. */
export interface Arrival {
  readonly id: string;
  readonly facts: readonly ProjectFact[];
  /** No remote says which repository it is, so it is a project of that source's own. */
  readonly isPrivate: boolean;
  readonly leftOut?: 'excluded' | 'forgotten';
}

/** Whatever it is given, the result is a host and a path, and so can never have the id of a folder. */
function addressOf(remote: string): string[] {
  const normal = hasMask(remote) ? undefined : (normaliseRemote(remote) ?? normaliseRemote(`https://${remote}`));
  return normal && /^[\p{L}\p{N}[]/u.test(normal) ? [`https://${normal}`] : [];
}

/** Works out which project a teammate's is, and whether it is left out. It teaches `projects` nothing. */
export function placeForeign(
  foreign: ForeignProject,
  { source, person }: { readonly source: string; readonly person: string },
  projects: Projects,
  leftOut: LeftOut,
): Arrival {
  const { book } = projects;
  const name = lastName(foreign.name);
  const named = trait('name', folded(name));
  const bare = (id: string, ...traits: Trait[]): Sighting => ({
    ...{ id, folderId: id, top: '', own: [named], rivals: [] },
    lessons: [{ id, traits }],
  });
  const seen = foreign.remotes.flatMap(addressOf).map((remote) => {
    const sighting = projects.glance({ remote });
    return { ...sighting, folderId: sighting.id };
  });
  // A remote that was masked is still known by its hash, where this machine has the repository.
  if (seen.length === 0 && foreign.remotes.length > 0 && book.has(foreign.id, 'remote')) seen.push(bare(foreign.id));
  const title = `${name} (${person})`.replace(/[\\/]/g, ' ');
  const own = bare(projectIdOf(`team ${source} ${foreign.id}`), ...titleTraits(title), named);
  const { id, lessons } = seen.find((one) => book.has(one.id, 'clone', 'worktree')) ?? seen[0] ?? own;
  // Without a remote it may be any project of its name, so one of those that is left out leaves it out too.
  const namesakes = seen.length > 0 ? [] : [own, ...book.holders(named).map((other) => bare(other))];
  const reasons = [...seen, bare(foreign.id), ...namesakes].flatMap((one) => leftOut.verdict(one)?.reason ?? []);
  return {
    id,
    facts: (lessons[0]?.traits ?? []).map((one) => ({ ...one, project: id })),
    isPrivate: seen.length === 0,
    leftOut: reasons.includes('forgotten') ? 'forgotten' : reasons.length > 0 ? 'excluded' : undefined,
  };
}

/** Other projects that an imported one may be: its path under a host's alias, or namesakes of which one has no remote. */
export function lookalikesOf(id: string, { book }: Projects): string[] {
  const paths = book.facts(id, 'alias', 'path').map((fact) => ({ ...fact, kind: 'alias' }));
  const aliases = book.facts(id, 'alias').map((fact) => ({ ...fact, kind: 'path' }));
  const namesakes = book
    .holders(...book.facts(id, 'name'))
    .filter((other) => !(book.has(id, 'remote') && book.has(other, 'remote')));
  const heads = new Set([...book.holders(...paths, ...aliases), ...namesakes].map((holder) => book.head(holder)));
  return [...heads].filter((head) => head !== book.head(id) && book.shown(head, 'title').length > 0);
}
