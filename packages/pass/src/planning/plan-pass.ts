import { packBatches, sizeOf } from '@touchstone/batcher';
import { packetTokens } from '@touchstone/judge';
import { type Ledger, type LogFileIdentity, type PassedOverLogs, StoreError } from '@touchstone/ledger';
import type { Model } from '@touchstone/models';
import { AgentConsent, type Projects, type WithheldLog } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { unreadableReason } from '@touchstone/transcripts';
import { affordableBatch, type Estimate, estimate, type Size } from '../budget/estimate.js';
import { findUnread, type LogSelection, originalsFirst, type UnreadLog } from './find-unread.js';
import { type Claims, eventKeys, type ReadContext, readSteps } from './read-steps.js';

export interface PlanOptions extends LogSelection {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  readonly model: Pick<Model, 'price' | 'contextTokens'>;
  readonly batchTokens: number;
  readonly dailyTokens: number;
  /** Adds the review call to each batch that has candidates. */
  readonly verify?: boolean;
  /** Passages of files that the agent read may be sent. */
  readonly fileContents?: boolean;
  /** Of titles, accounts and rules. The default is English. */
  readonly language?: string;
  /** At most this many sessions, newest first. */
  readonly limit?: number;
  /** Cuts the reading short. The plan then lacks the logs that were not reached. */
  readonly signal?: AbortSignal;
  readonly onRead?: (bytes: number, totalBytes: number) => void;
}

type Measure = Size & {
  readonly badLines: number;
  /** Passages of files are left out for want of consent. */
  readonly withholds: boolean;
};

export type PlannedLog = UnreadLog & Measure;

export interface Plan {
  readonly options: PlanOptions & { readonly projects: Projects };
  /** The store's revision when the plan was made. */
  readonly revision: number;
  /** In the order of work: logs that share a batch, or one log that takes several windows. */
  readonly jobs: readonly (readonly PlannedLog[])[];
  readonly ignored: readonly LogFileIdentity[];
  /** The notes on logs that were left alone, if they differ from the store's. */
  readonly passedOver?: PassedOverLogs;
  /** Events of forgotten sessions that the store may not know yet. */
  readonly forgottenKeys: readonly string[];
  readonly claims: Claims;
  readonly batchTokens: number;
  readonly estimate: Estimate;
  readonly filesFound: number;
  /** Logs that `limit` left for a later pass. */
  readonly heldBack: number;
  /** All the logs that have something unread, held back or not. */
  readonly unread: readonly UnreadLog[];
  /** Logs that are bound to another destination, or may belong to a project that is left out. */
  readonly withheld: readonly WithheldLog<UnreadLog>[];
  /** One for each log or folder that could not be read. */
  readonly warnings: readonly string[];
  /** One for each file that was named, and is no log. */
  readonly unrecognised: readonly string[];
}

/** Logs that need no call are committed this many at a time. */
const QUIET_GROUP = 50;

async function measure(log: UnreadLog, context: ReadContext, batchTokens: number): Promise<Measure> {
  let [windows, tokens, badLines] = [0, 0, 0];
  let shared: Size['shared'];
  let withholds = false;
  for await (const step of readSteps(log, context, { batchTokens })) {
    badLines = step.badLines;
    if (!step.window.worthJudging) continue;
    windows++;
    tokens += step.window.tokens;
    shared = sizeOf(step).shared;
    withholds ||= step.window.blocks.some(({ withheld }) => withheld);
  }
  return { windows, tokens, shared, badLines, withholds };
}

function leastFailedFirst(a: UnreadLog, b: UnreadLog): number {
  return (a.stored?.failures ?? 0) - (b.stored?.failures ?? 0);
}

function groupIntoJobs(logs: readonly PlannedLog[], batchTokens: number): PlannedLog[][] {
  const quiet = logs.filter(({ windows }) => windows === 0);
  const due = logs.filter(({ windows }) => windows > 0);
  // A session that has failed goes last and alone, where it holds nothing up.
  const suspects = due.filter(({ stored }) => stored?.failures).sort(leastFailedFirst);
  const sized = due
    .filter(({ stored }) => !stored?.failures)
    .map((log) => ({ log, shared: log.shared, tokens: log.windows > 1 ? Number.POSITIVE_INFINITY : log.tokens }));
  return [
    ...Array.from({ length: Math.ceil(quiet.length / QUIET_GROUP) }, () => quiet.splice(0, QUIET_GROUP)),
    ...packBatches(sized, batchTokens).map((batch) => batch.map(({ log }) => log)),
    ...suspects.map((log) => [log]),
  ];
}

/** Works out what a pass would send, reading the logs but calling no model and writing nothing. */
export async function planPass(given: PlanOptions): Promise<Plan> {
  const { ledger, redactor, model, limit, agentConsent = new AgentConsent(given.agents ?? [], given.paths) } = given;
  const revision = await ledger.revision();
  const unread = await findUnread(ledger, redactor, { ...given, agentConsent });
  const options = { ...given, projects: unread.projects };
  const warnings = [...unread.warnings];
  const affordable = affordableBatch(options.dailyTokens);
  const batchTokens = Math.min(affordable, packetTokens(options.batchTokens, model.contextTokens));
  const tryMeasure = async (log: UnreadLog, claims: Claims): Promise<Measure | undefined> => {
    if (options.signal?.aborted) return undefined;
    try {
      return await measure(log, { ...options, claims }, batchTokens);
    } catch (error) {
      if (error instanceof StoreError) throw error;
      const reason = options.signal?.aborted ? undefined : unreadableReason(error, redactor);
      if (reason && !warnings.includes(reason)) warnings.push(reason);
      return undefined;
    }
  };

  // A forgotten session may have gone on, and been forked since.
  const ignored = [...unread.ignored];
  const forgotten = new Map<string, null>();
  for (const file of unread.logs.length > 0 ? unread.forgotten : []) {
    const keys = await eventKeys(file.path, redactor, options.signal);
    if (keys) ignored.push(file);
    for (const key of keys ?? []) forgotten.set(key, null);
  }

  let chosen = unread.logs;
  if (limit !== undefined) {
    const ordered = unread.logs.toSorted(leastFailedFirst);
    let [taken, due] = [0, 0];
    for (const log of ordered) {
      if (due >= limit) break;
      taken++;
      if ((await tryMeasure(log, new Map(forgotten)))?.windows) due++;
    }
    chosen = ordered.slice(0, taken);
  }

  const claims: Claims = new Map(forgotten);
  const sizes = new Map<UnreadLog, Measure | undefined>();
  const totalBytes = chosen.reduce((sum, { unreadBytes }) => sum + unreadBytes, 0);
  let bytes = 0;
  for (const log of originalsFirst(chosen)) {
    sizes.set(log, await tryMeasure(log, claims));
    bytes += log.unreadBytes;
    options.onRead?.(bytes, totalBytes);
  }

  const planned = chosen.flatMap((log) => {
    const size = sizes.get(log);
    return size ? [{ ...log, ...size }] : [];
  });
  const jobs = groupIntoJobs(planned, batchTokens);
  return {
    options,
    revision,
    jobs,
    ignored,
    passedOver: unread.passedOver,
    forgottenKeys: [...forgotten.keys()],
    claims,
    batchTokens,
    estimate: estimate(jobs, model.price, options.verify),
    filesFound: unread.found.size,
    heldBack: unread.logs.length - chosen.length,
    unread: unread.logs,
    withheld: unread.withheld,
    warnings,
    unrecognised: unread.unrecognised,
  };
}
