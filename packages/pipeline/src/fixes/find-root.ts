import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import type { StoredProject } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { projectOf } from '@touchstone/transcripts';
import { unmaskPath } from './unmask-path.js';

/** A project's folder on this machine, from its masked root or from folders in it. Its id, a hash, must bear it out. */
export function findRoot(project: StoredProject, hints: readonly string[], redactor: Redactor): string | undefined {
  const belongs = (folder: string): boolean => projectOf(folder, redactor).id === project.id;
  for (const hint of new Set([...unmaskPath(project.root, redactor), ...hints])) {
    if (!isAbsolute(hint) || !existsSync(hint) || !statSync(hint).isDirectory()) continue;
    let folder = realpathSync.native(hint);
    if (!belongs(folder)) continue;
    while (dirname(folder) !== folder && belongs(dirname(folder))) folder = dirname(folder);
    return folder;
  }
  return undefined;
}
