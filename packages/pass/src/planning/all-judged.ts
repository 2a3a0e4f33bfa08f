import { statSync } from 'node:fs';
import { type FileStamp, hashPath, readPassedOver, readSettledLogs } from '@touchstone/ledger';
import { discoverLogs, isCompressed, type LogFile } from '@touchstone/transcripts';
import { type LogFilters, PassOver } from './pass-over.js';

/** The store has the size of an archive's content, which cannot be known without reading it. */
export function isUnchanged(file: LogFile, stamp: FileStamp | undefined): boolean {
  return stamp?.mtimeMs === file.mtimeMs && (stamp.size === file.size || isCompressed(file.path));
}

/**
 * Whether there are logs in `folders`, or else in the agents' own, and no plan with these filters could find anything
 * new in them. It opens no log. False includes "cannot tell", and whatever is wrong is left to `planPass` to say.
 */
export async function allJudged(
  storeFile: string,
  folders: readonly string[],
  filters: LogFilters = {},
): Promise<boolean> {
  try {
    if (!folders.every((folder) => statSync(folder).isDirectory())) return false;
    const settled = readSettledLogs(storeFile);
    let isWhole = true;
    const files = await discoverLogs({
      paths: folders,
      onUnreadable: () => {
        isWhole = false;
      },
    });
    if (!isWhole) return false;
    const rest = files
      .map((file) => ({ file, pathHash: hashPath(file.path) }))
      .filter(({ file, pathHash }) => !isUnchanged(file, settled.get(pathHash)));
    if (rest.length === 0) return files.length > 0;

    const { logs: notes, forgotten, links } = readPassedOver(storeFile);
    const passOver = new PassOver(filters, forgotten, links);
    return rest.every(({ file, pathHash }) => {
      const note = notes[pathHash];
      return note !== undefined && isUnchanged(file, note) && passOver.covers(note);
    });
  } catch {
    return false;
  }
}
