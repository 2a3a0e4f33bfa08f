import { planUserFix, planUserUndo, type UserChange, type UserFix } from '@touchstone/fixes';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';

/** Works out a habit's rule for the person's own instruction files. Nothing is written unless `apply` says so. */
export async function userFix(
  id: string,
  request: { readonly apply?: (fix: UserFix) => boolean | Promise<boolean> } = {},
): Promise<{ readonly fix: UserFix; readonly changed: boolean }> {
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const { fix, apply } = await planUserFix(id, { ledger, redactor });
    const changed = fix.files.length > 0 && (await request.apply?.(fix)) === true;
    return { fix: changed ? await apply() : fix, changed };
  });
}

/** Takes a rule out of the person's own files again, unless `confirm` says no. */
export async function undoUserFix(
  id: string,
  request: { readonly confirm?: (change: UserChange) => boolean | Promise<boolean> } = {},
): Promise<UserChange & { readonly undone: boolean }> {
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const { undo, ...change } = await planUserUndo(id, { ledger, redactor });
    const undone = (await request.confirm?.(change)) !== false;
    if (undone) await undo();
    return { ...change, undone };
  });
}
