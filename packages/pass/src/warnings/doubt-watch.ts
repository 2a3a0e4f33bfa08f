import { hash } from 'node:crypto';
import { isInside, realOrGiven } from '@touchstone/host';
import { modelFaults, type ReadingDoubt, type Tally } from '@touchstone/judge';
import type { Doubt, Doubts } from '@touchstone/ledger';
import { defaultLogFolders } from '@touchstone/transcripts';

/** The store knows a doubted session by this hash, so that it holds nothing of one that has been forgotten. */
export function sessionKey(session: string): string {
  return hash('sha256', session, 'hex').slice(0, 16);
}

/** One window that has been judged. */
export interface WindowDoubt extends Partial<ReadingDoubt> {
  readonly log: { readonly session: string; readonly path: string };
  /** It begins a new reading of the whole session. */
  readonly afresh: boolean;
}

type SessionDoubt = ReadingDoubt & Pick<WindowDoubt, 'afresh'> & Pick<Doubt, 'named'>;

/** Works out which sessions a pass leaves in doubt, and which it clears. */
export class DoubtWatch {
  readonly #older: Doubts;
  readonly #folders = defaultLogFolders().map(realOrGiven);
  #sessions = new Map<string, SessionDoubt>();
  #raised: Doubts = {};

  constructor(older: Doubts = {}) {
    this.#older = older;
  }

  /** The doubts that this pass has raised, or failed to clear. */
  get raised(): Doubts {
    return this.#raised;
  }

  /** Counts these windows once `store` has saved them with the doubts that then stand. `tally` includes them. */
  async note(windows: readonly WindowDoubt[], tally: Tally, store: (doubts: Doubts) => Promise<void>): Promise<void> {
    const sessions = new Map(this.#sessions);
    for (const { log, afresh, records = 0, lost = 0, unchecked = false } of windows) {
      const key = sessionKey(log.session);
      const before = sessions.get(key);
      if (!before && !lost && !unchecked && !(key in this.#older)) continue;
      sessions.set(key, {
        records: records + (before?.records ?? 0),
        lost: lost + (before?.lost ?? 0),
        unchecked: unchecked || Boolean(before?.unchecked),
        afresh: afresh || Boolean(before?.afresh),
        named: !this.#folders.some((folder) => isInside(folder, log.path)),
      });
    }

    const mostDropped = modelFaults(tally) > tally.records / 2;
    const standing = { ...this.#older };
    const raised: Record<string, Doubt> = {};
    for (const [key, { records, lost, unchecked, afresh, named }] of sessions) {
      // A second reading that fares no better clears nothing, however well the other sessions went.
      const dropped = (mostDropped && lost > 0) || Boolean(this.#older[key]?.dropped && lost > records / 2);
      if (afresh) delete standing[key];
      if (!dropped && !unchecked) continue;
      raised[key] = { dropped, unchecked, named };
      standing[key] = {
        dropped: dropped || standing[key]?.dropped,
        unchecked: unchecked || standing[key]?.unchecked,
        named,
      };
    }
    await store(standing);
    this.#sessions = sessions;
    this.#raised = raised;
  }
}
