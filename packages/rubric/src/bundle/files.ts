import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError, writeAtomically } from '@touchstone/host';

/** The files of a bundle that hold its state. The event files are named in `@touchstone/views`. */
export const FILES = {
  manifest: 'bundle.json',
  pack: 'pack.yaml',
  responses: 'responses.jsonl',
  /** The answers that were cut off, for which their rows have no key. */
  cutOffs: 'cut_offs.jsonl',
  judgements: 'judgements.jsonl',
  /** What Touchstone knows of each verdict beyond its row, which the Python tool would drop for an unknown key. */
  notes: 'judgement_notes.jsonl',
  reports: 'reports.jsonl',
  scores: 'scores.csv',
  result: 'result.json',
  scorecard: 'scorecard.md',
  /** A copy of the pack that the scorecard was last made with, while that is not the bundle's own. */
  scorecardPack: 'scorecard_pack.yaml',
} as const;

/** A bundle cannot be written, or another run holds it. */
export class BundleError extends Error {
  override readonly name = 'BundleError';
  readonly fault = 'run';
}

/** Runs a write, and turns a failure of the file system into a message with a remedy. */
export function writing<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new BundleError(
      `${path} cannot be written (${code}); check its permissions and the free space, then run again.`,
    );
  }
}

/** Replaces a file of a bundle, whose lock the caller holds. Bundles are passed on, so a link in one is not followed. */
export function replaceFile(path: string, content: string | Buffer): void {
  writing(path, () => writeAtomically(path, content, { mode: 0o666, draftName: `.${basename(path)}.tmp` }));
}

/** Python's `splitlines` breaks a line at these, though JSON allows them raw. */
const LINE_BREAKS = /[\u0085\u2028\u2029]/g;

function encode(value: unknown): string {
  return Number.isNaN(value) ? 'NaN' : JSON.stringify(value);
}

/** One line that the Python tool can read. It needs an unmeasured number as a bare `NaN`, where `null` would crash it. */
export function toLine(row: object): string {
  const fields = Object.entries(row).flatMap(([key, value]) =>
    value === undefined ? [] : [`${JSON.stringify(key)}:${encode(value)}`],
  );
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `{${fields.join(',').replace(LINE_BREAKS, escaped)}}\n`;
}

export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    throw new InputError(`${path} cannot be read (${code}); check the file.`);
  }
}
