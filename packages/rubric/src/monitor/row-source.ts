import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { LineSource } from '@touchstone/views';
import { FILES } from '../bundle/files.js';
import type { Derived, Deriving } from './derive-events.js';

/** When a file was last written, or 0 if it cannot be seen. */
export function modifiedAt(path: string): number {
  try {
    return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  } catch {
    return 0;
  }
}

const WATCHED = [FILES.manifest, FILES.responses, FILES.judgements, FILES.reports, FILES.scores];
/** A run touches its lock every ten seconds. */
const LOCK_LIFE_MS = 30_000;

/** Follows a bundle by its rows. While they only grow, only the new events are handed on. */
export function rowSource(bundle: Omit<Deriving, 'inUse'>, derive: (deriving: Deriving) => Derived): LineSource {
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
