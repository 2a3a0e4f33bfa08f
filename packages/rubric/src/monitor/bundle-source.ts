import { join } from 'node:path';
import { EVAL_EVENTS_FILE, JUDGE_EVENTS_FILE, type LineSource } from '@touchstone/views';
import { FILES } from '../bundle/files.js';
import { deriveEvalEvents, deriveJudgeEvents } from './derive-events.js';
import { modifiedAt, rowSource } from './row-source.js';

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
