import { readFileSync } from 'node:fs';
import { InputError, replaceFile } from '@touchstone/host';

export function refuse(path: string, why: string): InputError {
  return new InputError(`${path} ${why}, and was left untouched: mend it and try again.`);
}

/** A missing file is empty. */
export function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return '';
    throw refuse(path, error instanceof TypeError ? 'is not UTF-8' : `cannot be read (${code})`);
  }
}

export function write(path: string, text: string): void {
  try {
    replaceFile(path, text);
  } catch (error) {
    throw refuse(path, `cannot be written (${(error as NodeJS.ErrnoException).code})`);
  }
}
