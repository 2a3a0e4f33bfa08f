import { readFileSync } from 'node:fs';
import { CHECKS_SCRIPT, type Fix, GUARD_SCRIPT, planFix, planUndo, type UndoPlan } from '@touchstone/fixes';
import { setUp, shipped } from './set-up.js';
import { withLedger } from './store.js';

export interface FixRequest {
  /** A name, an id or a path, for a problem that is in several projects. */
  readonly project?: string;
  /** Where to look for logs that were never judged. The default is the agents' own folders. */
  readonly paths?: readonly string[];
  /** Sees the fix, and returns true to have it written. It is not asked if there is nothing that can be. */
  readonly apply?: (fix: Fix) => boolean | Promise<boolean>;
}

export interface FixResult {
  readonly fix: Fix;
  /** Why it cannot be applied on this machine. */
  readonly obstacle?: string;
  /** Whether this call wrote it. */
  readonly changed: boolean;
}

export type Undoing = Omit<UndoPlan, 'undo'>;

/** Works out a problem's fix and tests it on the project's history. Nothing is written unless `apply` says so. */
export async function fix(id: string, { project, paths, apply }: FixRequest = {}): Promise<FixResult> {
  const { redactor } = setUp();
  const [script = '', checksScript] = [GUARD_SCRIPT, CHECKS_SCRIPT].map((name) => readFileSync(shipped(name), 'utf8'));
  return withLedger(async (ledger) => {
    const plan = await planFix(id, { ledger, redactor, project, paths, script, checksScript });
    const { obstacle } = plan;
    const changed = plan.fix.files.length > 0 && !obstacle && (await apply?.(plan.fix)) === true;
    return { fix: changed ? { ...plan.fix, applied: await plan.apply() } : plan.fix, obstacle, changed };
  });
}

/** Takes an applied fix out again, unless `confirm` says no. */
export async function undoFix(
  id: string,
  request: { readonly project?: string; readonly confirm?: (plan: Undoing) => boolean | Promise<boolean> } = {},
): Promise<Undoing & { readonly undone: boolean }> {
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const { undo, ...plan } = await planUndo(id, { ledger, redactor, project: request.project });
    const undone = (await request.confirm?.(plan)) !== false;
    if (undone) await undo();
    return { ...plan, undone };
  });
}
