import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { orUndefined } from '@touchstone/host';
import { EVAL_EVENTS_FILE, JUDGE_EVENTS_FILE, type LineSource } from '@touchstone/views';
import { FILES } from '../bundle/files.js';
import { type Derived, type Deriving, deriveEvalEvents, deriveJudgeEvents } from './derive-events.js';

/** When a file was last written, or 0 if it cannot be seen. */
function modifiedAt(path: string): number {
  return orUndefined(() => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) ?? 0;
}

const WATCHED = [FILES.manifest, FILES.responses, FILES.judgements, FILES.reports, FILES.scores];
/** A run touches its lock every ten seconds. */
const LOCK_LIFE_MS = 30_000;

/** Follows a bundle by its rows. While they only grow, only the new events are handed on. */
function rowSource(bundle: Omit<Deriving, 'inUse'>, derive: (deriving: Deriving) => Derived): LineSource {
  const { folder } = bundle;
  let locks: string[] = [];
  let listedAt: number | undefined;
  let seen = '';
  let sent: string[] = [];
  let notice: string | undefined;

  function isInUse(): boolean {
    const changedAt = modifiedAt(folder);
    if (changedAt !== listedAt) locks = readdirSync(folder).filter((name) => name.startsWith('.lock-'));
    listedAt = changedAt;
    return locks.some((name) => Date.now() - modifiedAt(join(folder, name)) < LOCK_LIFE_MS);
  }

  return {
    async read(sink) {
      const inUse = isInUse();
      const version = [inUse, ...WATCHED.map((name) => modifiedAt(join(folder, name)))].join();
      if (version === seen) return notice;
      const derived = derive({ ...bundle, inUse });
      const lines = derived.events.map((event) => JSON.stringify({ ...event, ts: undefined }));
      if (sent.some((line, at) => line !== lines[at])) {
        sink.restart();
        sent = [];
      }
      // Verdicts carry no time, so the pace is that at which they are seen to arrive.
      const ts = Date.now() / 1000;
      for (const event of derived.events.slice(sent.length)) sink.accept(JSON.stringify({ ...event, ts }));
      [seen, sent, notice] = [version, lines, derived.notice];
      return notice;
    },
  };
}

export interface BundleSourceOptions {
  readonly folder: string;
  readonly view: 'eval' | 'judge';
  /** A pack to use in place of the bundle's own. */
  readonly packPath?: string;
  /** Follows a file from its start. */
  readonly tail: (path: string) => LineSource;
}

const KINDS = {
  eval: { events: EVAL_EVENTS_FILE, rows: [FILES.responses], derive: deriveEvalEvents },
  judge: { events: JUDGE_EVENTS_FILE, rows: [FILES.responses, FILES.judgements], derive: deriveJudgeEvents },
};

/** Files that were copied together differ by less than this. */
const SAME_TIME_MS = 100;
/** A run writes a row and then its event, so a file that has only just fallen behind is given time. */
const GRACE_MS = 1000;

/** `judge` once judging has begun, and until then `eval`. Undefined for a folder with no sign of either. */
export function likelyView(folder: string): 'eval' | 'judge' | undefined {
  const has = (...names: string[]): boolean => names.some((name) => modifiedAt(join(folder, name)) > 0);
  if (has(JUDGE_EVENTS_FILE, FILES.judgements, FILES.scores)) return 'judge';
  return has(EVAL_EVENTS_FILE, FILES.responses) ? 'eval' : undefined;
}

/**
 * A bundle's events: its event file or, while that is absent or older than the rows, events derived from the rows.
 * It writes nothing.
 */
export function bundleSource({ folder, view, packPath, tail }: BundleSourceOptions): LineSource {
  const { events, rows, derive } = KINDS[view];
  const path = join(folder, events);
  let current: { fromRows: boolean; source: LineSource } | undefined;
  let behindSince: number | undefined;

  function needsRows(): boolean {
    const rowsAt = Math.max(...rows.map((name) => modifiedAt(join(folder, name))));
    const isBehind = rowsAt > modifiedAt(path) + SAME_TIME_MS;
    behindSince = isBehind ? (behindSince ?? Date.now()) : undefined;
    return isBehind && (current?.fromRows !== false || Date.now() - (behindSince ?? 0) > GRACE_MS);
  }

  return {
    read(sink) {
      const fromRows = needsRows();
      if (fromRows !== current?.fromRows) {
        if (current) sink.restart();
        current = { fromRows, source: fromRows ? rowSource({ folder, packPath }, derive) : tail(path) };
      }
      return current.source.read(sink);
    },
  };
}
