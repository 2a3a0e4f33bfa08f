import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { z } from 'zod';
import { AgentHooks, HOOKED_AGENTS } from './agent-hooks.js';
import { findPassage, passageAddition, takeOutPassage } from './passage.js';
import { ProjectFiles } from './project-files.js';
import { checkAddition, isCheckInPlace, takeOutCheck } from './stage-checks.js';

const addition = z.union([
  z.object({ file: z.string(), lineHash: z.string() }),
  passageAddition,
  z.object({ agent: z.enum(HOOKED_AGENTS), ruleId: z.string() }),
  checkAddition,
]);

/**
 * Taking an addition out can leave a trace, such as a line end or an empty file. If what is left has this hash, the
 * splice gives the bytes from before the fix; without a splice, there was no file.
 */
const trace = z.object({
  file: z.string(),
  hash: z.string(),
  splice: z.object({ from: z.number(), to: z.number(), text: z.string() }).optional(),
});

export const receiptSchema = z.object({
  additions: z.array(addition),
  traces: z.array(trace),
  folders: z.array(z.string()),
});

/** What undoing a fix takes. Of the person's text, it holds only a passage that the fix replaced. */
export type Receipt = z.output<typeof receiptSchema>;
export type Addition = z.output<typeof addition>;

/** What a remedy adds, and what the person should know about it. */
export interface Staged {
  readonly additions: Addition[];
  readonly notes: string[];
}

/** The ids of the checks that some fixes hold. */
export const checksHeld = (fixes: readonly { readonly receipt: unknown }[]): string[] =>
  fixes.flatMap(({ receipt }) =>
    receiptSchema.parse(receipt).additions.flatMap((one) => ('checkId' in one && one.checkId) || []),
  );

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** Room for white space and empty lists. More would be the person's own text, which is not stored. */
const MAX_SPLICE = 100;

const linesOf = (text = ''): string[] => text.split(/(?<=\n)/);
const indexOf = (lines: readonly string[], hash: string): number =>
  lines.findLastIndex((line) => hashOf(line.trim()) === hash);

function takeOut(files: ProjectFiles, added: Addition): void {
  if ('agents' in added) return void takeOutCheck(files, added);
  if ('agent' in added) {
    new AgentHooks(files, added.agent).remove(added.ruleId);
    return;
  }
  if ('passage' in added) {
    takeOutPassage(files, added);
    return;
  }
  const lines = linesOf(files.read(added.file));
  const index = indexOf(lines, added.lineHash);
  if (index >= 0) files.write(added.file, lines.toSpliced(index, 1).join(''));
}

function spliceBetween(left: string, wanted: string): z.output<typeof trace>['splice'] {
  const shorter = Math.min(left.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < shorter && left[head] === wanted[head]) head++;
  while (head + tail < shorter && left.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  return { from: head, to: left.length - tail, text: wanted.slice(head, wanted.length - tail) };
}

/** What taking these additions out would leave, set against the files as they should then be. */
function tracesOf(files: ProjectFiles, additions: readonly Addition[], wanted: ProjectFiles): Receipt['traces'] {
  const undone = files.copy();
  for (const added of additions) takeOut(undone, added);
  return files.changes.flatMap(({ file }) => {
    const [left, goal] = [undone.read(file), wanted.read(file)];
    if (left === undefined || !/\.(?:md|json|yaml)$/.test(file)) return [];
    const splice = goal === undefined ? undefined : spliceBetween(left, goal);
    return (splice?.text.length ?? 0) > MAX_SPLICE ? [] : { file, hash: hashOf(left), splice };
  });
}

/** Rehearses the undo of unsaved additions. It inherits from the project's `earlier` fixes, so any order of undoing works. */
export function makeReceipt(files: ProjectFiles, additions: readonly Addition[], earlier: readonly Receipt[]): Receipt {
  const others = { additions: earlier.flatMap((one) => one.additions), traces: earlier.flatMap((one) => one.traces) };
  const [current, original] = [new ProjectFiles(files.root), new ProjectFiles(files.root)];
  undoReceipt(original, others);
  const traces = [
    ...tracesOf(files, additions, current),
    ...tracesOf(files, [...others.additions, ...additions], original),
  ];
  const above = (file: string): string[] =>
    file.includes('/') ? [posix.dirname(file), ...above(posix.dirname(file))] : [];
  const folders = files.changes.flatMap(({ file }) => above(file)).filter((folder) => !files.has(folder));
  return {
    additions: [...additions],
    traces: [...new Map([...others.traces, ...traces].map((one) => [one.file + one.hash, one])).values()],
    folders: [...new Set([...folders, ...earlier.flatMap((one) => one.folders)])].sort().reverse(),
  };
}

/** Whether everything that a fix added is still there. */
export function isInPlace(files: ProjectFiles, { additions }: Receipt): boolean {
  return additions.every((added) => {
    if ('agents' in added) return isCheckInPlace(files, added);
    if ('agent' in added) return new AgentHooks(files, added.agent).inForce.some(({ id }) => id === added.ruleId);
    if ('passage' in added) return findPassage(files, added) !== undefined;
    return indexOf(linesOf(files.read(added.file)), added.lineHash) >= 0;
  });
}

/** Takes out what a fix added, wherever it now stands. The changes are not yet saved. */
export function undoReceipt(files: ProjectFiles, { additions, traces }: Omit<Receipt, 'folders'>): void {
  for (const added of additions) takeOut(files, added);
  for (const { file, after } of files.changes) {
    const found =
      after === undefined ? undefined : traces.find((one) => one.file === file && one.hash === hashOf(after));
    if (!found || after === undefined) continue;
    const { splice } = found;
    files.write(file, splice && after.slice(0, splice.from) + splice.text + after.slice(splice.to));
  }
}
