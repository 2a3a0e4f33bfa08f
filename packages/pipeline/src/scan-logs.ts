import { type Entry, packBatches, readWindows, sessionLabel } from '@touchstone/batcher';
import { SignalDetector, type Signals, SignalTally } from '@touchstone/insights';
import { packetTokens } from '@touchstone/judge';
import type { Model } from '@touchstone/models';
import type { Redactor } from '@touchstone/redact';
import { discoverLogs, type LogCounts, type LogInfo, projectOf, readLog } from '@touchstone/transcripts';
import { type Estimate, estimate, type Size } from './estimate.js';
import { originalsFirst } from './find-unread.js';
import { identifyLog, requireLogs, unreadableReason } from './identify-log.js';
import { LeftOut } from './left-out.js';

export interface ScanOptions {
  readonly paths?: readonly string[];
  readonly excludeProjects?: readonly string[];
  readonly redactor: Redactor;
  readonly model: Pick<Model, 'price' | 'contextTokens'>;
  readonly batchTokens: number;
  readonly verify?: boolean;
  readonly onRead?: (bytes: number, totalBytes: number) => void;
}

export interface ScannedSession extends LogCounts, Size {
  readonly id: string;
  readonly path: string;
  readonly agent: string;
  readonly project: string;
  /** A subagent's own file: counted, and not judged. */
  readonly subagent: boolean;
  readonly lastActiveAt?: string;
  readonly bytes: number;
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

async function scanLog(
  info: LogInfo,
  bytes: number,
  seen: Set<string>,
  options: ScanOptions & { readonly leftOut: LeftOut; readonly tally: SignalTally },
): Promise<ScannedSession | undefined> {
  const { redactor, batchTokens, leftOut, tally } = options;
  const { path, agent, subagent, lastActiveAt } = info;
  const id = sessionLabel(info.sessionId, redactor);
  const project = projectOf(info.cwd, redactor).name;
  const detector = new SignalDetector((signal) => tally.add({ ...signal, project, session: id }), { subagent });
  let counts: LogCounts | undefined;
  async function* entries(): AsyncGenerator<Entry<undefined>> {
    for await (const chunk of readLog(info, { redactor, leaveOut: leftOut.testFor(info) })) {
      counts = chunk.counts;
      for (const event of chunk.lines.flatMap(({ events }) => events)) {
        const inherited = seen.has(event.key);
        seen.add(event.key);
        detector.read(event, inherited);
        yield { event, cursor: undefined, inherited };
      }
    }
  }
  let [windows, tokens] = [0, 0];
  for await (const window of readWindows(entries(), { batchTokens, redactor })) {
    windows += Number(window.worthJudging);
    tokens += window.worthJudging ? window.tokens : 0;
  }
  detector.end();
  return counts && { id, path, agent, project, subagent, lastActiveAt, bytes, ...counts, windows, tokens };
}

/** Reads logs with no model and no store: what is in them, and what judging them would take. */
export async function scanLogs(options: ScanOptions): Promise<Scan> {
  const files = await discoverLogs({ paths: options.paths });
  await requireLogs(options.paths);
  const batchTokens = packetTokens(options.batchTokens, options.model.contextTokens);
  const warnings: string[] = [];
  const warn = (error: unknown): null => {
    const reason = unreadableReason(error, options.redactor);
    if (reason) warnings.push(reason);
    return null;
  };

  const logs: { info: LogInfo; size: number }[] = [];
  const leftOut = new LeftOut(options.redactor, options.excludeProjects);
  let [skippedFiles, excludedFiles] = [0, 0];
  for (const file of files) {
    const info = await identifyLog(file).catch(warn);
    if (info && leftOut.has(info.cwd)) excludedFiles++;
    else if (info) logs.push({ info, size: file.size });
    if (info === undefined) skippedFiles++;
  }

  const seen = new Set<string>();
  const tally = new SignalTally();
  const scanned = new Map<LogInfo, ScannedSession | undefined | null>();
  const totalBytes = logs.reduce((sum, { size }) => sum + size, 0);
  let bytes = 0;
  for (const { info, size } of originalsFirst(logs)) {
    scanned.set(info, await scanLog(info, size, seen, { ...options, batchTokens, leftOut, tally }).catch(warn));
    bytes += size;
    options.onRead?.(bytes, totalBytes);
  }
  const sessions = logs.flatMap(({ info }) => scanned.get(info) ?? []);
  return {
    sessions,
    estimate: estimate(packBatches(sessions, batchTokens), options.model.price, options.verify),
    signals: tally.signals(),
    skippedFiles,
    excludedFiles,
    warnings,
  };
}
