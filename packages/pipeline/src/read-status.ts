import { statSync } from 'node:fs';
import {
  type Health,
  hashPath,
  type Ledger,
  type Notices,
  type Pause,
  type SpendTotals,
  type StoredLog,
  type StoredRun,
  startOfToday,
} from '@touchstone/ledger';
import type { MaskCounts, Redactor } from '@touchstone/redact';
import { isCompressed } from '@touchstone/transcripts';
import { findUnread, type LogSelection } from './find-unread.js';
import { activePause } from './health-watch.js';
import type { SetAside } from './pass-types.js';

export interface Status {
  readonly sessions: { readonly judged: number; readonly unread: number };
  readonly readBytes: number;
  readonly unreadBytes: number;
  readonly findings: { readonly new: number; readonly confirmed: number; readonly dismissed: number };
  readonly spend: SpendTotals;
  readonly today: SpendTotals;
  readonly masks: MaskCounts;
  readonly setAside: readonly SetAside[];
  readonly lastRun: StoredRun | null;
  readonly lastFailure: Health['lastFailure'] | null;
  readonly pause: Pause | null;
  readonly smallContext: Notices['smallContext'] | null;
  /** The process of the pass that is running. */
  readonly runningPid: number | null;
}

/** The size of a log outside the folders that were searched. Where its stored path is masked, the last known size. */
export function sizeElsewhere({ path, pathHash, size, bytesRead }: StoredLog): number {
  if (path === '') return bytesRead;
  try {
    return hashPath(path) === pathHash && !isCompressed(path) ? statSync(path).size : size;
  } catch {
    return bytesRead;
  }
}

export async function setAsideSessions(ledger: Ledger, redactor: Redactor): Promise<SetAside[]> {
  return (await ledger.logs.list()).flatMap(({ session, failure }) =>
    session && failure ? [{ session, reason: redactor.redact(failure) }] : [],
  );
}

/** How the daily budget ended the last pass, unless the budget has been renewed or raised since. */
export async function budgetStopToday(ledger: Ledger, dailyTokens: number): Promise<Notices['budgetStop']> {
  const { budgetStop: stop } = await ledger.notices();
  return stop && stop.at >= startOfToday() && dailyTokens <= stop.dailyTokens ? stop : undefined;
}

/** Coverage, spend and health. Coverage is of the selected logs, and of any others that were judged before. */
export async function readStatus(ledger: Ledger, redactor: Redactor, selection: LogSelection): Promise<Status> {
  const { logs, found } = await findUnread(ledger, redactor, selection);
  const rows = (await ledger.logs.list()).filter(({ session }) => session !== null);
  const changed = new Set(logs.map(({ path }) => hashPath(path)));
  const rest = rows
    .filter(({ pathHash }) => !changed.has(pathHash))
    .map((row) => Math.max(0, (found.has(row.pathHash) ? row.size : sizeElsewhere(row)) - row.bytesRead));
  const unread = [...logs.map(({ unreadBytes }) => unreadBytes), ...rest].filter((bytes) => bytes > 0);
  const health = await ledger.health();
  const { lastFailure } = health;
  const pause = activePause(health);
  const { smallContext } = await ledger.notices();
  return {
    sessions: {
      judged: new Set(rows.flatMap(({ session, turns }) => (turns > 0 ? [session] : []))).size,
      unread: unread.length,
    },
    readBytes: rows.reduce((sum, { bytesRead }) => sum + bytesRead, 0),
    unreadBytes: unread.reduce((sum, bytes) => sum + bytes, 0),
    findings: await ledger.findings.counts(),
    spend: await ledger.spending.totals(),
    today: await ledger.spending.totals({ since: startOfToday() }),
    masks: await ledger.logs.masks(),
    setAside: await setAsideSessions(ledger, redactor),
    lastRun: (await ledger.spending.lastRun()) ?? null,
    lastFailure: lastFailure ? { ...lastFailure, message: redactor.redact(lastFailure.message) } : null,
    pause: pause ? { ...pause, reason: redactor.redact(pause.reason) } : null,
    smallContext: smallContext ? { ...smallContext, message: redactor.redact(smallContext.message) } : null,
    runningPid: (await ledger.runningPid()) ?? null,
  };
}
