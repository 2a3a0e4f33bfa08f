import { readFileSync } from 'node:fs';
import { InputError } from '@touchstone/host';

export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    throw new InputError(`${path} cannot be read (${code}); check the file.`);
  }
}
