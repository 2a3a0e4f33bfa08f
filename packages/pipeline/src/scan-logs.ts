import { packBatches } from '@touchstone/batcher';
import { type Signals, SignalTally } from '@touchstone/insights';
import { packetTokens } from '@touchstone/judge';
import type { Model } from '@touchstone/models';
import type { Redactor } from '@touchstone/redact';
import { discoverLogs } from '@touchstone/transcripts';
import { type Estimate, estimate } from './estimate.js';
import { originalsFirst } from './find-unread.js';
import { requireLogs } from './identify-log.js';
import { KeySet } from './scan/key-set.js';
import type { FileScan, ScannedSession, ScanTask } from './scan/scan-file.js';
import { ScanPool, type ScanThreads } from './scan/scan-pool.js';

export interface ScanOptions {
  readonly paths?: readonly string[];
  readonly excludeProjects?: readonly string[];
  readonly redactor: Redactor;
  readonly model: Pick<Model, 'price' | 'contextTokens'>;
  readonly batchTokens: number;
  readonly verify?: boolean;
  /** Without it, everything is read in the calling thread. */
  readonly threads?: ScanThreads;
  readonly onRead?: (bytes: number, totalBytes: number) => void;
}

export interface Scan {
  /** One for each log file, by path. */
  readonly sessions: readonly ScannedSession[];
  /** For judging all of them from the start. */
  readonly estimate: Estimate;
  /** Friction that code can see. None of it has been judged. */
  readonly signals: Signals;
  /** Files that are not logs of a known agent. */
  readonly skippedFiles: number;
  /** Logs of excluded projects, which were not read. */
  readonly excludedFiles: number;
  readonly warnings: readonly string[];
}

/** The logs that repeat events of an earlier one, each with the keys of those events. */
function forksAmong(tasks: readonly ScanTask[], scans: readonly FileScan[]): Map<number, ScanTask> {
  const logs = scans.flatMap((scan, index) => (scan.outcome === 'read' ? [{ ...scan, index }] : []));
  const seen = new KeySet();
  const forks = new Map<number, ScanTask>();
  for (const { keys, index } of originalsFirst(logs)) {
    const [task, inherited] = [tasks[index], keys.filter((key) => !seen.add(key))];
    if (task && inherited.length > 0) forks.set(index, { ...task, inherited });
  }
  return forks;
}

/** Each file is read as if it stood alone, so that any thread can take it. Only forks are then read again. */
async function scanFiles(tasks: readonly ScanTask[], options: ScanOptions): Promise<FileScan[]> {
  const totalBytes = tasks.reduce((sum, { file }) => sum + file.size, 0);
  const pool = new ScanPool(options, { files: tasks.length, bytes: totalBytes });
  try {
    let bytes = 0;
    const scans = await pool.scan(tasks, ({ file }) => {
      bytes += file.size;
      options.onRead?.(bytes, totalBytes);
    });
    const forks = forksAmong(tasks, scans);
    const again = await pool.scan([...forks.values()]);
    for (const [order, index] of [...forks.keys()].entries()) scans[index] = again[order] as FileScan;
    return scans;
  } finally {
    await pool.close();
  }
}

/** Reads logs with no model and no store: what is in them, and about what judging them would take. */
export async function scanLogs(options: ScanOptions): Promise<Scan> {
  const files = await discoverLogs({ paths: options.paths });
  await requireLogs(options.paths);
  const { excludeProjects, model } = options;
  const batchTokens = packetTokens(options.batchTokens, model.contextTokens);
  const scans = await scanFiles(
    files.map((file) => ({ file, batchTokens, excludeProjects })),
    options,
  );

  const logs = scans.filter((scan) => scan.outcome === 'read');
  const tally = new SignalTally();
  for (const { signals, session } of originalsFirst(logs)) {
    for (const signal of signals) tally.add({ ...signal, project: session.project, session: session.id });
  }
  const sessions = logs.map(({ session }) => session);
  return {
    sessions,
    estimate: estimate(packBatches(sessions, batchTokens), model.price, options.verify),
    signals: tally.signals(),
    skippedFiles: scans.filter(({ outcome }) => outcome === 'skipped').length,
    excludedFiles: scans.filter(({ outcome }) => outcome === 'excluded').length,
    warnings: scans.flatMap((scan) => (scan.outcome === 'unreadable' && scan.reason) || []),
  };
}
