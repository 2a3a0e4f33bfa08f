import { basename } from 'node:path';
import { writeAtomically } from '@touchstone/host';
import { writing } from './bundle-error.js';

/** Replaces a file of a bundle, whose lock the caller holds. Bundles are passed on, so a link in one is not followed. */
export function replaceFile(path: string, content: string | Buffer): void {
  writing(path, () => writeAtomically(path, content, { mode: 0o666, draftName: `.${basename(path)}.tmp` }));
}
