import { statSync } from 'node:fs';
import { type FileStamp, hashPath, readSettledLogs } from '@touchstone/ledger';
import { discoverLogs, isCompressed, type LogFile } from '@touchstone/transcripts';

/** The store has the size of an archive's content, which cannot be known without reading it. */
export function isUnchanged(file: LogFile, stamp: FileStamp | undefined): boolean {
  return stamp?.mtimeMs === file.mtimeMs && (stamp.size === file.size || isCompressed(file.path));
}

/**
 * Whether there are logs in `folders`, or else in the agents' own, and no plan could find anything new in them. It
 * needs no settings and opens no log. False includes "cannot tell", and whatever is wrong is left to `planPass` to say.
 */
export async function allJudged(storeFile: string, folders: readonly string[]): Promise<boolean> {
  try {
    if (!folders.every((folder) => statSync(folder).isDirectory())) return false;
    const settled = readSettledLogs(storeFile);
    const files = settled.size > 0 ? await discoverLogs({ paths: folders }) : [];
    return files.length > 0 && files.every((file) => isUnchanged(file, settled.get(hashPath(file.path))));
  } catch {
    return false;
  }
}
