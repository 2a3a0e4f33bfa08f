import { rmSync } from 'node:fs';
import { readText, refuse, write } from './settings-text.js';

/** Every file of Touchstone's own holds this. */
export const MARK = 'Written by touchstone hook install';

/** A file that holds the hook and nothing else. Throws an `InputError` if it cannot be read. */
export function holdsHook(path: string): boolean {
  return readText(path).includes(MARK);
}

/** Throws an `InputError` if somebody else's file has the name. */
export function checkFree(path: string): void {
  if (readText(path).trim() && !holdsHook(path)) throw refuse(path, "is not Touchstone's, whose hook needs that name");
}

/** Writes the file, or with no text removes it. Says whether that changed it. */
export function setOwnFile(path: string, text: string | undefined): boolean {
  if (text === undefined ? !holdsHook(path) : readText(path) === text) return false;
  checkFree(path);
  if (text === undefined) rmSync(path);
  else write(path, text);
  return true;
}
