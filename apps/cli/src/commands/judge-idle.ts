import { statSync, writeSync } from 'node:fs';
import { findPlaces } from '@touchstone/config/places';
import { allJudged } from '@touchstone/pipeline';

const STANDARD_ERROR = 2;

function changedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** Answers a plain `judge` that has nothing to do, and says whether it did. Anything else is for the full command. */
export async function judgeIdle(words: readonly string[]): Promise<boolean> {
  const folders = words.filter((word) => word !== '--yes' && word !== '-y');
  if (folders.some((word) => word.startsWith('-'))) return false;
  try {
    const { configFile, storeFile } = findPlaces();
    // Someone who has just edited the config should hear of a mistake in it now.
    if (changedAt(configFile) >= changedAt(storeFile) || !(await allJudged(storeFile, folders))) return false;
    writeSync(STANDARD_ERROR, 'Nothing new to judge.\n');
    return true;
  } catch {
    return false;
  }
}
