import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { renameOver } from '@touchstone/config/replace-file';
import { writing } from './bundle-error.js';

/** Replaces a file so that a crash leaves the old content or the new. The caller holds the bundle's lock. */
export function replaceFile(path: string, content: string | Buffer): void {
  const draft = join(dirname(path), `.${basename(path)}.tmp`);
  writing(path, () => {
    writeFileSync(draft, content, { flush: true });
    renameOver(draft, path);
  });
}
