import { readFileSync } from 'node:fs';

/** The text of the hook's script, which the build puts beside every other module. */
export function guardScript(): string {
  return readFileSync(new URL('./guard-script.cjs', import.meta.url), 'utf8');
}
