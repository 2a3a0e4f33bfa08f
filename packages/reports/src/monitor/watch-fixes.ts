import { isUserFixTakenOut, takenOutTest } from '@touchstone/fixes';
import type { StoreReader } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';

const REST_MS = 2000;

/** Makes a function whose text differs once one of the store's fixes has been taken out by hand, or put back. */
export async function watchFixes(reader: StoreReader, redactor: Redactor): Promise<() => string> {
  const [fixes, own] = [await reader.fixes.list(), await reader.fixes.user.list()];
  if (fixes.length + own.length === 0) return () => '';
  const isTakenOut = await takenOutTest(reader, redactor);
  let seen = { text: '', at: Number.NEGATIVE_INFINITY };
  return () => {
    if (performance.now() - seen.at > REST_MS)
      seen = { text: [fixes.map(isTakenOut), own.map(isUserFixTakenOut)].join(), at: performance.now() };
    return seen.text;
  };
}
