import { takenOutTest } from '@touchstone/fixes';
import type { StoreReader } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';

const REST_MS = 2000;

/** Makes a function whose text differs once one of the store's fixes has been taken out by hand, or put back. */
export async function watchFixes(reader: StoreReader, redactor: Redactor): Promise<() => string> {
  const fixes = await reader.fixes.list();
  if (fixes.length === 0) return () => '';
  const isTakenOut = await takenOutTest(reader, redactor);
  let seen = { text: '', at: Number.NEGATIVE_INFINITY };
  return () => {
    if (performance.now() - seen.at > REST_MS) seen = { text: fixes.map(isTakenOut).join(), at: performance.now() };
    return seen.text;
  };
}
