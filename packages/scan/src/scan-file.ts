import { SizeGauge, sessionLabel } from '@touchstone/batcher';
import type { ProjectMemory } from '@touchstone/ledger';
import type { Size } from '@touchstone/pass';
import { LeftOut, NO_MEMORY, Projects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import {
  identifyLog,
  knowingOwner,
  type LogCounts,
  type LogFile,
  type LogInfo,
  readUnredacted,
  unreadableReason,
} from '@touchstone/transcripts';
import type { Signal } from './signals/signal.js';
import { SignalDetector } from './signals/signal-detector.js';

export interface ScannedSession extends LogCounts, Size {
  readonly id: string;
  readonly path: string;
  readonly agent: string;
  readonly project: string;
  /** A subagent's own file: counted, and not judged. */
  readonly subagent: boolean;
  /** A program ran it. */
  readonly automated: boolean;
  readonly lastActiveAt?: string;
  readonly bytes: number;
}

/** One file to read. Like its result, it can pass between threads. */
export interface ScanTask {
  readonly file: LogFile;
  readonly batchTokens: number;
  /** What is left out of a session that visits it. */
  readonly excluded?: { readonly excludeProjects: readonly string[]; readonly memory: ProjectMemory };
  /** The keys of events that are counted in another log. */
  readonly inherited?: Float64Array;
}

interface LogScan {
  readonly outcome: 'read';
  readonly info: LogInfo;
  readonly session: Omit<ScannedSession, 'project'>;
  readonly signals: readonly Signal[];
  /** Of its events, each once. */
  readonly keys: Float64Array;
}

export type FileScan =
  LogScan | { readonly outcome: 'skipped' } | { readonly outcome: 'unreadable'; readonly reason: string | undefined };

/** An event's key as a number. Its 52 bits make a clash among ten million events a one in ninety chance. */
const keyNumber = (key: string): number => Number.parseInt(key.slice(0, 13), 16);

/** Adds a key, and says whether it was there already. */
export const isRepeat = (seen: Set<number>, key: number): boolean => seen.size === seen.add(key).size;

async function scanLog(info: LogInfo, task: ScanTask, redactor: Redactor, leftOut: LeftOut): Promise<LogScan> {
  const { path, agent, subagent, lastActiveAt } = info;
  const signals: Signal[] = [];
  const { redact } = knowingOwner(redactor, info);
  const detector = new SignalDetector<string>((signal) => signals.push(signal), { subagent, redact });
  const gauge = new SizeGauge(task.batchTokens);
  const seen = new Set(task.inherited);
  let counts!: LogCounts;
  for await (const chunk of readUnredacted(info, { redactor, leaveOut: leftOut.testFor(info) })) {
    counts = chunk.counts;
    for (const { events } of chunk.lines) {
      for (const event of events) {
        const inherited = event.inherited === true || isRepeat(seen, keyNumber(event.key));
        detector.read(event, inherited);
        gauge.read(event, inherited);
      }
    }
  }
  detector.end();
  const id = sessionLabel(info.sessionId, redactor);
  const session = {
    id,
    path,
    agent,
    subagent,
    automated: info.automated ?? false,
    lastActiveAt,
    bytes: task.file.size,
    ...counts,
    ...gauge.end(),
  };
  return { outcome: 'read', info, session, signals, keys: Float64Array.from(seen) };
}

/** Scans files one after another. */
export async function scanEach(tasks: readonly ScanTask[], redactor: Redactor): Promise<FileScan[]> {
  const scans: FileScan[] = [];
  const excluded = tasks[0]?.excluded;
  const leftOut = new LeftOut(new Projects(excluded?.memory ?? NO_MEMORY, redactor), excluded ?? {});
  for (const task of tasks) {
    try {
      const info = await identifyLog(task.file);
      scans.push(info ? await scanLog(info, task, redactor, leftOut) : { outcome: 'skipped' });
    } catch (error) {
      scans.push({ outcome: 'unreadable', reason: unreadableReason(error, redactor) });
    }
  }
  return scans;
}
