import type { PassedOverLogs } from '../logs/settled-logs.js';
import type { Database } from './schema.js';

/** A rule in the person's own instruction files. It belongs to no project, and outlives them all. */
export interface StoredUserFix {
  readonly problemId: string;
  readonly findingIds: readonly string[];
  readonly summary: string;
  readonly appliedAt: string;
  readonly receipt: unknown;
}

/** Why background passes are held back. */
export interface Pause {
  readonly reason: string;
  readonly since: number;
  /** Absent when only a successful `judge` by hand ends it. */
  readonly until?: number;
}

export interface Health {
  /** Batches that have failed since the last one that succeeded. */
  readonly failedBatches: number;
  readonly pause?: Pause;
  readonly lastFailure?: { readonly at: number; readonly message: string };
}

/** Why findings may be missing from a session that was judged. */
export interface Doubt {
  /** It lost records in a pass that dropped most of its own for wrong ids or quotes. */
  readonly dropped?: boolean;
  /** The server may have cut its prompt. */
  readonly unchecked?: boolean;
  /** Its log lies outside the agents' own folders. */
  readonly named?: boolean;
}

/** By a hash of the session's id. Each stands until that session is read again. */
export type Doubts = Readonly<Record<string, Doubt>>;

/** What passes have run into that is no failure, and that `status` should still tell. */
export interface Notices {
  /** Set if the daily budget, then of `dailyTokens`, ended the last pass. */
  readonly budgetStop?: { readonly at: number; readonly dailyTokens: number; readonly message: string };
  /** Set once a packet of `tokens` has not fitted the model's context. */
  readonly smallContext?: { readonly at: number; readonly tokens: number; readonly message: string };
  readonly doubts?: Doubts;
}

/** How far a run got, and why it stopped. */
export interface RunProgress {
  /** The sessions that it set out to judge, and those of them that it has judged to their end. */
  readonly sessions?: { readonly planned: number; readonly judged: number };
  /** The share of the planned text that is finished with. */
  readonly fraction?: number;
  /** When it will end, at its pace so far. */
  readonly endsAt?: number;
  readonly reason?: string;
}

interface State {
  /** Rises whenever what is read or found changes. */
  revision: number;
  health: Health;
  notices: Notices;
  /** Of the latest run that had work to do. */
  progress: RunProgress & { readonly runId: number };
  /** Made with the store. It signs the monitor's links. */
  linkSecret: string | undefined;
  /** By destination, the agents whose logs the user has let go there at a prompt. */
  agentsFor: readonly (readonly [destination: string, agent: string])[];
  passedOver: PassedOverLogs;
  /** The projects of a version-1 store have been filed under their repositories. */
  surveyed: boolean;
  userFixes: readonly StoredUserFix[];
  /** The destinations to which the user has let imported findings go. */
  importsGoTo: readonly string[];
  /** Until this time, the write lock may be held by a long transaction that is worth waiting for. */
  waitUntil: number;
}

const INITIAL: State = {
  revision: 0,
  health: { failedBatches: 0 },
  notices: {},
  progress: { runId: 0 },
  linkSecret: undefined,
  agentsFor: [],
  passedOver: {},
  surveyed: false,
  userFixes: [],
  importsGoTo: [],
  waitUntil: 0,
};

export async function readState<Name extends keyof State>(db: Database, name: Name): Promise<State[Name]> {
  const row = await db.selectFrom('state').select('json').where('name', '=', name).executeTakeFirst();
  return row ? JSON.parse(row.json) : INITIAL[name];
}

export async function writeState<Name extends keyof State>(
  db: Database,
  name: Name,
  value: State[Name],
): Promise<void> {
  await db
    .replaceInto('state')
    .values({ name, json: JSON.stringify(value) })
    .execute();
}

export async function nextRevision(db: Database): Promise<void> {
  await writeState(db, 'revision', (await readState(db, 'revision')) + 1);
}
