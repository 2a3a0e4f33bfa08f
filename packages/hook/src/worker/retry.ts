import { now } from '@touchstone/host';
import type { StoredLog } from '@touchstone/ledger';

const HOURS_TO_WAIT = [1, 6, 24];

/** When a background pass may next try a session that was set aside. Infinity once it is left alone. */
export function nextRetryAt({ failures, failedAt }: Pick<StoredLog, 'failures' | 'failedAt'>): number {
  if (failures === 0) return 0;
  // A failure that lies in the future was recorded under a clock that ran ahead.
  const since = failedAt !== null && failedAt <= now() + 60_000 ? failedAt : 0;
  return since + (HOURS_TO_WAIT[failures - 1] ?? Number.POSITIVE_INFINITY) * 3_600_000;
}
