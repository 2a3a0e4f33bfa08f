import { now } from '@touchstone/host';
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
import { describeWithheld } from '@touchstone/projects';
import type { MaskCounts, Redactor } from '@touchstone/redact';
import { isCompressed, listedSize } from '@touchstone/transcripts';
import { findUnread, type LogSelection } from '../planning/find-unread.js';
import { activePause } from '../running/health-watch.js';
import type { SetAside } from '../running/pass-types.js';
import { passWarnings } from '../warnings/pass-warnings.js';
import { ByteCount, sessionsIn } from './count-bytes.js';
import { type CleanUp, nearCleanUp } from './near-clean-up.js';

export interface Status {
  readonly sessions: { readonly judged: number; readonly unread: number };
  /** Those of `sessions` that a program ran. */
  readonly automated: { readonly judged: number; readonly unread: number };
  /** Sessions that were judged without any instruction file. */
  readonly withoutInstructions: number;
  readonly readBytes: number;
  readonly unreadBytes: number;
  /** A sentence for each log or folder that could not be read. What it holds is not among the unread. */
  readonly unreadable: readonly string[];
  /** Says which of the unread sessions are held back, and how to release them. */
  readonly withheld: readonly string[];
  readonly cleanUp: CleanUp | null;
  /** What past passes left in doubt. */
  readonly warnings: readonly string[];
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
    return hashPath(path) === pathHash && !isCompressed(path) ? (listedSize(path) ?? bytesRead) : size;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EACCES' ? size : bytesRead;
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
  return stop && stop.at >= startOfToday() && stop.at <= now() && dailyTokens <= stop.dailyTokens ? stop : undefined;
}

/** Coverage, spend and health. Coverage is of the selected logs, and of any others that were judged before. */
export async function readStatus(ledger: Ledger, redactor: Redactor, selection: LogSelection): Promise<Status> {
  const { logs: open, withheld, found, warnings: unreadable } = await findUnread(ledger, redactor, selection);
  const logs = [...open, ...withheld.map(({ log }) => log)];
  const rows = (await ledger.logs.list()).filter(({ session }) => session !== null);
  const changed = new Set(logs.map(({ path }) => hashPath(path)));
  const rest = rows
    .filter(({ pathHash }) => !changed.has(pathHash))
    .map((row) => (found.has(row.pathHash) ? row : { ...row, size: sizeElsewhere(row) }));
  const count = new ByteCount(rows);
  const unread = count.remainders(logs, rest);
  const judged = await ledger.logs.judgedSessions();
  const health = await ledger.health();
  const { lastFailure } = health;
  const lastRun = await ledger.spending.lastRun();
  const reason = lastRun?.progress?.reason && redactor.redact(lastRun.progress.reason);
  const pause = activePause(health);
  const { smallContext } = await ledger.notices();
  return {
    sessions: { judged: judged.length, unread: sessionsIn(unread) },
    automated: {
      judged: judged.filter(({ automated }) => automated).length,
      unread: sessionsIn(unread.filter(({ automated }) => automated)),
    },
    withoutInstructions: judged.filter(({ instructed }) => !instructed).length,
    readBytes: count.read(),
    unreadBytes: unread.reduce((sum, { bytes }) => sum + bytes, 0),
    unreadable,
    withheld: describeWithheld(withheld, redactor),
    cleanUp: nearCleanUp(
      logs.filter((log) => count.unreadOf(log) > 0),
      redactor,
    ),
    warnings: (await passWarnings(ledger)).map((warning) => redactor.redact(warning)),
    findings: await ledger.findings.counts(),
    spend: await ledger.spending.totals(),
    today: await ledger.spending.totals({ since: startOfToday() }),
    masks: await ledger.logs.masks(),
    setAside: await setAsideSessions(ledger, redactor),
    lastRun: lastRun ? { ...lastRun, progress: lastRun.progress && { ...lastRun.progress, reason } } : null,
    lastFailure: lastFailure ? { ...lastFailure, message: redactor.redact(lastFailure.message) } : null,
    pause: pause ? { ...pause, reason: redactor.redact(pause.reason) } : null,
    smallContext: smallContext ? { ...smallContext, message: redactor.redact(smallContext.message) } : null,
    runningPid: (await ledger.runningPid()) ?? null,
  };
}
