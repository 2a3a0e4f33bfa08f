import { hashPath, type StoredLog } from '@touchstone/ledger';
import type { UnreadLog } from '../planning/find-unread.js';

/** A log that is not judged to its end. */
export interface Remainder {
  readonly session: string;
  readonly automated: boolean;
  readonly bytes: number;
}

/** The same for every copy of a log, wherever it has been moved to. A later file of the same session differs. */
const contentKey = ({ session, startedAt }: StoredLog | UnreadLog): string => `${session}\n${startedAt ?? ''}`;

const mostRead = (rows: readonly StoredLog[]): number => Math.max(0, ...rows.map(({ bytesRead }) => bytesRead));

/** Counts what is read and unread. The store has a row for each place in which a log was seen, and they count once. */
export class ByteCount {
  readonly #copies = new Map<string, StoredLog[]>();

  constructor(rows: readonly StoredLog[]) {
    for (const row of rows) if (row.session !== null) this.#copies.set(contentKey(row), [...this.#copiesOf(row), row]);
  }

  #copiesOf(log: StoredLog | UnreadLog): StoredLog[] {
    return this.#copies.get(contentKey(log)) ?? [];
  }

  read(): number {
    return [...this.#copies.values()].reduce((sum, rows) => sum + mostRead(rows), 0);
  }

  /** What is unread of a changed log, here and in every other place. */
  unreadOf(log: UnreadLog): number {
    const pathHash = hashPath(log.path);
    const others = this.#copiesOf(log).filter((row) => row.pathHash !== pathHash && !row.deferred);
    return Math.max(0, Math.min(log.unreadBytes, log.size - mostRead(others)));
  }

  /** What is left of the changed logs, and of other stored ones at the size that each row gives. */
  remainders(changed: readonly UnreadLog[], others: readonly StoredLog[]): Remainder[] {
    const left = new Map<string, Remainder>();
    const add = (log: StoredLog | UnreadLog, bytes: number): void => {
      const [key, { session, automated = false }] = [contentKey(log), log];
      if (session !== null && bytes > (left.get(key)?.bytes ?? 0)) left.set(key, { session, automated, bytes });
    };
    for (const log of changed) add(log, this.unreadOf(log));
    for (const row of others) add(row, row.size - mostRead(this.#copiesOf(row)));
    return [...left.values()];
  }
}

/** How many sessions the logs belong to. */
export function sessionsIn(logs: readonly Remainder[]): number {
  return new Set(logs.map(({ session }) => session)).size;
}
