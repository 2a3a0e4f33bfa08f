import { orUndefined } from '@touchstone/host';
import type { StoredFix } from '@touchstone/ledger';
import { Projects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { projectIdOf } from '@touchstone/transcripts';
import { ProjectFiles } from '../apply/project-files.js';
import { isInPlace, receiptSchema } from '../apply/receipt.js';

/**
 * Makes a test of whether a fix has been taken out of its project by hand, in whole or in part. Each call reads the
 * files afresh. A fix whose folder is not on this machine, or cannot be read, is taken to be there still.
 */
export async function takenOutTest(
  store: Parameters<typeof Projects.read>[0],
  redactor: Redactor,
): Promise<(fix: StoredFix) => boolean> {
  const projects = await Projects.read(store, redactor);
  return ({ project, folderId = project.id, receipt }) =>
    orUndefined(() => {
      const root = projects.checkouts(project.id).find((folder) => projectIdOf(folder) === folderId);
      return root !== undefined && !isInPlace(new ProjectFiles(root), receiptSchema.parse(receipt));
    }) ?? false;
}
