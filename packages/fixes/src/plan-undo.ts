import { PassInputError } from '@touchstone/host';
import { type Ledger, type StoredFix, UnknownIdError } from '@touchstone/ledger';
import { Grouping, resolveProblem } from '@touchstone/problems';
import { Projects } from '@touchstone/projects';
import { projectIdOf } from '@touchstone/transcripts';
import { ProjectFiles } from './apply/project-files.js';
import { checksHeld, isInPlace, receiptSchema, undoReceipt } from './apply/receipt.js';
import { unifiedDiff } from './apply/unified-diff.js';
import { chooseProject, foldersMeant } from './choose-project.js';
import { type AppliedFix, describeFix } from './follow-up/follow-fixes.js';
import type { Fix, FixOptions } from './plan-fix.js';

export interface UndoPlan extends Pick<Fix, 'diff' | 'files' | 'notes'> {
  readonly fix: AppliedFix;
  undo(): Promise<void>;
}

const MIN_PREFIX = 4;

/** A fix outlives its problem, whose findings may all have been dismissed or forgotten. */
export async function fixesOf<One extends Pick<StoredFix, 'problemId' | 'findingIds'>>(
  id: string,
  all: readonly One[],
  ledger: Ledger,
  grouping: Grouping,
): Promise<One[]> {
  const prefix = id.trim().toLowerCase();
  const problem = await resolveProblem(ledger, grouping, id).catch((error: unknown) => {
    if (error instanceof UnknownIdError) return undefined;
    throw error;
  });
  const named = all.filter((fix) => prefix.length >= MIN_PREFIX && fix.problemId.startsWith(prefix));
  if (new Set(named.map(({ problemId }) => problemId)).size > 1)
    throw new UnknownIdError(`More than one problem starts with "${id}": give more of its id.`);
  if (named.length > 0) return named;
  const held = new Set(problem?.findings.map((finding) => finding.id));
  return all.filter((fix) => fix.findingIds.some((one) => held.has(one)));
}

/** Works out what taking an applied fix out again would change. Nothing is written until `undo`. */
export async function planUndo(id: string, options: Omit<FixOptions, 'script'>): Promise<UndoPlan> {
  const { ledger, redactor } = options;
  const grouping = await Grouping.read(ledger);
  const fixes = await fixesOf(id, await ledger.fixes.list(), ledger, grouping);
  if (fixes.length === 0) throw new UnknownIdError(`No fix has been applied for "${id}", so there is nothing to undo.`);
  const projects = await Projects.read(ledger, redactor);
  const { id: projectId } = chooseProject(
    fixes.map((fix) => fix.project),
    options.project,
    projects,
  );
  const inProject = fixes.filter((fix) => fix.project.id === projectId);
  const roots = projects.checkouts(projectId, foldersMeant(options.project));
  const folderOf = (one: StoredFix): string | undefined =>
    roots.find((folder) => projectIdOf(folder) === (one.folderId ?? projectId));
  // A fix whose folder has been renamed is in whichever clone holds it.
  const isIn = (one: StoredFix, folder: string): boolean =>
    (folderOf(one) ?? (isInPlace(new ProjectFiles(folder), receiptSchema.parse(one.receipt)) && folder)) === folder;
  const [stored, root] = roots
    .flatMap((folder) => inProject.map((one) => [one, folder] as const))
    .find(([one, folder]) => isIn(one, folder)) ?? [inProject[0] as StoredFix, roots[0]];
  const described = await describeFix(ledger, redactor, stored, grouping);
  const fix = root ? { ...described, project: { ...described.project, root: redactor.redact(root) } } : described;
  if (!root)
    throw new PassInputError(`${fix.project.root} was not found on this machine: run this in the project's folder.`);

  const files = new ProjectFiles(root);
  const receipt = receiptSchema.parse(stored.receipt);
  const notes = isInPlace(files, receipt)
    ? []
    : ['Part of the fix has been reworded or removed since. That part is left as it is.'];
  const isSibling = (one: StoredFix): boolean =>
    one.project.id === projectId && one.folderId === stored.folderId && one.problemId !== stored.problemId;
  const shared = checksHeld((await ledger.fixes.list()).filter(isSibling));
  const additions = receipt.additions.filter((one) => !('checkId' in one && shared.includes(one.checkId ?? '')));
  if (additions.length < receipt.additions.length) notes.push('A check stays, since another fix needs it too.');
  undoReceipt(files, { ...receipt, additions });
  return {
    fix,
    notes,
    diff: unifiedDiff(files.changes, redactor),
    files: files.changes.map(({ file }) => file),
    async undo() {
      files.save();
      for (const folder of receipt.folders) files.removeIfEmpty(folder);
      await ledger.fixes.remove(stored);
    },
  };
}
