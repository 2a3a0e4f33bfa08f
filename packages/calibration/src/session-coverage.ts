import { hashPath, type Ledger, type StoredLog } from '@touchstone/ledger';
import { findUnread, sizeElsewhere } from '@touchstone/pass';
import type { Redactor } from '@touchstone/redact';

export type Coverage = 'whole' | 'part' | 'none';

function coverageOf(rows: readonly StoredLog[], sizeNow: number): Coverage {
  const begun = rows.filter(({ turns }) => turns > 0);
  if (begun.length === 0) return 'none';
  const unfinished = rows.some(
    ({ mtimeMs, deferred, turns, failure }) => deferred || (mtimeMs === null && (turns > 0 || failure)),
  );
  return unfinished || begun.every(({ size }) => size < sizeNow) ? 'part' : 'whole';
}

/** How much has been judged of each session under `paths` or, with none, of each that the store knows. */
export async function sessionCoverage(
  ledger: Ledger,
  redactor: Redactor,
  paths: readonly string[],
): Promise<{ coverage: Map<string, Coverage>; warnings: readonly string[] }> {
  const rows = await ledger.logs.list();
  const narrowed = paths.length > 0;
  const stored = new Set(rows.map(({ pathHash }) => pathHash));
  const { logs, found, warnings } = await findUnread(ledger, redactor, {
    paths,
    consider: ({ path }) => narrowed || stored.has(hashPath(path)),
  });
  const sizes = new Map<string, number>();
  const noteSize = (session: string, size: number): void => {
    sizes.set(session, Math.max(sizes.get(session) ?? 0, size));
  };
  const bySession = new Map<string, StoredLog[]>();
  for (const row of rows) {
    if (row.session === null) continue;
    bySession.set(row.session, [...(bySession.get(row.session) ?? []), row]);
    if (found.has(row.pathHash)) noteSize(row.session, row.size);
    else if (!narrowed) noteSize(row.session, sizeElsewhere(row));
  }
  for (const { session, size } of logs) noteSize(session, size);
  const coverage = new Map([...sizes].map(([id, size]) => [id, coverageOf(bySession.get(id) ?? [], size)]));
  return { coverage, warnings };
}
