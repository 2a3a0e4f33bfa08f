import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { orUndefined } from '@touchstone/host';
import { foldersAlong } from '../../records/content.js';

const IN_PROJECT = /[\\/]([^\\/]+)[\\/]agent-transcripts[\\/]/;
const HOME = /^(?:([a-z])-)?(Users|home)-([^-]+)-(.+)/i;

/** Cursor names a project's folder by its path, with a dash for all that is not a letter or a digit. */
const slugOf = (path: string): string =>
  path
    .replace(/[^a-z\d]+/gi, '-')
    .replace(/^-|-$/g, '')
    .toLowerCase();

/** The name of the project's folder, for a log that has not been moved. */
export const projectNameOf = (log: string): string | undefined => IN_PROJECT.exec(log)?.[1];

/** Each folder on disk that the start of a slug may stand for, with the part of the slug that is left. */
function* walk(folder: string, rest: string): Generator<{ folder: string; rest: string }> {
  const entries = orUndefined(() => readdirSync(folder, { withFileTypes: true }));
  if (!entries) return;
  yield { folder, rest };
  for (const { name } of rest ? entries.filter((entry) => !entry.isFile()) : []) {
    const slug = slugOf(name);
    if (slug && `${rest}-`.startsWith(`${slug}-`)) yield* walk(join(folder, name), rest.slice(slug.length + 1));
  }
}

/**
 * The folder that a name stands for: one that a call's path lies in, or else the one on disk. Undefined if two on disk
 * fit. For a folder that has gone, the words that cannot be placed stay joined.
 */
export function folderNamed(name: string, paths: readonly string[]): string | undefined {
  const slug = slugOf(name);
  const used = paths.flatMap(foldersAlong).find((folder) => slugOf(folder) === slug);
  if (used) return used;
  const ways = [...(process.platform === 'win32' ? walk(`${slug[0]}:\\`, slug.slice(2)) : walk('/', slug))];
  const [best = { folder: '/', rest: slug }, next] = ways.sort((a, b) => a.rest.length - b.rest.length);
  if (best.rest === '') return next?.rest === '' ? undefined : best.folder;
  const [, drive, homes, user, inHome = ''] = HOME.exec(name) ?? [];
  if (homes && best.rest.length > inHome.length) return [drive && `${drive}:`, homes, user, inHome].join('/');
  return join(best.folder, name.slice(-best.rest.length));
}
