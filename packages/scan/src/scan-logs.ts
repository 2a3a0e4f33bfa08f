import { packBatches } from '@touchstone/batcher';
import { packetTokens } from '@touchstone/judge';
import type { ProjectMemory } from '@touchstone/ledger';
import type { Model } from '@touchstone/models';
import { type Estimate, estimate, originalsFirst } from '@touchstone/pass';
import { describeWithheld, LeftOut, NO_MEMORY, Projects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { discoverLogs, identifyLog, type LogFile, unreadableReason, unrecognisedAmong } from '@touchstone/transcripts';
import { type FileScan, isRepeat, type ScannedSession, type ScanTask } from './scan-file.js';
import { ScanPool, type ScanThreads } from './scan-pool.js';
import { type Signals, SignalTally } from './signals/signal.js';

export interface ScanOptions {
  readonly paths?: readonly string[];
  readonly excludeProjects?: readonly string[];
  /** Sessions that a program ran are then counted, and left out of the estimate. */
  readonly excludeAutomated?: boolean;
  /** What a store remembers of projects. */
  readonly memory?: ProjectMemory;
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
  /** Says which logs were not read since they may belong to an excluded project, and how to release them. */
  readonly withheld: readonly string[];
  /** The names of their projects. */
  readonly heldProjects: readonly string[];
  /** One for each log or folder that could not be read. */
  readonly warnings: readonly string[];
  /** One for each file that was named, and is no log. */
  readonly unrecognised: readonly string[];
}

/** The logs that repeat events of an earlier one, each with the keys of those events. */
function forksAmong(tasks: readonly ScanTask[], scans: readonly FileScan[]): Map<number, ScanTask> {
  const logs = scans.flatMap((scan, index) => (scan.outcome === 'read' ? [{ ...scan, index }] : []));
  const seen = new Set<number>();
  const forks = new Map<number, ScanTask>();
  for (const { keys, index } of originalsFirst(logs)) {
    const [task, inherited] = [tasks[index], keys.filter((key) => isRepeat(seen, key))];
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

/** Sets apart the logs of excluded projects, which takes a look into each only if there are any. */
async function exclude(
  files: readonly LogFile[],
  projects: Projects,
  { excludeProjects = [], redactor }: ScanOptions,
): Promise<{ rest: LogFile[] } & Pick<Scan, 'excludedFiles' | 'withheld' | 'heldProjects'>> {
  const leftOut = new LeftOut(projects, { excludeProjects });
  const infos = [];
  for (const file of leftOut.hash ? files : []) infos.push(await identifyLog(file).catch(() => undefined));
  projects.seeAll(infos.flatMap((info) => info ?? []));
  const verdicts = infos.map((info) => info && leftOut.verdict(projects.see(info)));
  const held = infos.flatMap((info, index) => {
    const verdict = verdicts[index];
    if (!info || info.subagent || verdict?.reason !== 'held') return [];
    return { log: { project: projects.project(projects.see(info).id) }, verdict };
  });
  return {
    rest: files.filter((_, index) => !verdicts[index]),
    excludedFiles: verdicts.filter((verdict) => verdict?.reason === 'excluded').length,
    withheld: describeWithheld(held, redactor),
    heldProjects: [...new Set(held.map(({ log }) => log.project.name))],
  };
}

/** Reads logs with no model, and writes no store: what is in them, and about what judging them would take. */
export async function scanLogs(options: ScanOptions): Promise<Scan> {
  const { excludeProjects = [], model, redactor } = options;
  const unreadable: unknown[] = [];
  const files = await discoverLogs({ paths: options.paths, onUnreadable: (_, error) => unreadable.push(error) });
  const unrecognised = await unrecognisedAmong(options.paths);
  const projects = new Projects(options.memory ?? NO_MEMORY, redactor);
  const { rest, ...leftOut } = await exclude(files, projects, options);
  const excluded = excludeProjects.length > 0 ? { excludeProjects, memory: projects.book.memory } : undefined;
  const batchTokens = packetTokens(options.batchTokens, model.contextTokens);
  const tasks = rest.map((file) => ({ file, batchTokens, excluded }));
  const scans = await scanFiles(tasks, options);

  const read = scans.filter((scan) => scan.outcome === 'read');
  projects.seeAll(read.map(({ info }) => info));
  const logs = read.map((log) => ({
    ...log,
    session: { ...log.session, project: projects.project(projects.see(log.info).id).name },
  }));
  const tally = new SignalTally();
  for (const { signals, session } of originalsFirst(logs)) {
    for (const signal of signals) tally.add({ ...signal, project: session.project, session: session.id });
  }
  const sessions = logs.map(({ session: { shared: _, ...session } }) => session);
  const toJudge = logs
    .map(({ session }) => session)
    .filter(({ automated }) => !(automated && options.excludeAutomated));
  return {
    sessions,
    estimate: estimate(packBatches(toJudge, batchTokens), model.price, options.verify),
    signals: tally.signals(),
    skippedFiles: scans.filter(({ outcome }) => outcome === 'skipped').length,
    ...leftOut,
    warnings: [
      ...unreadable.flatMap((error) => unreadableReason(error, redactor) ?? []),
      ...scans.flatMap((scan) => (scan.outcome === 'unreadable' && scan.reason) || []),
    ],
    unrecognised,
  };
}
