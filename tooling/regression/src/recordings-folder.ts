import { fileURLToPath } from 'node:url';

/** The committed replies, which CI and a run with no judge config replay. */
export const RECORDINGS: string = fileURLToPath(new URL('../recordings', import.meta.url));
