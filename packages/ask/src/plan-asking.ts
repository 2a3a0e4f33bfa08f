import { packBatches, type Reading, renderPacket, type Sized, sizeOf, textTokens } from '@touchstone/batcher';
import { InputError } from '@touchstone/host';
import { answerLimits, answersPrompt, type ReadingToAsk } from '@touchstone/judge';
import { type Ledger, type StoredAnswer, StoreError } from '@touchstone/ledger';
import { costOf, type Model } from '@touchstone/models';
import {
  affordableBatch,
  eventKeys,
  findUnread,
  type LogSelection,
  originalsFirst,
  type Unread,
  type UnreadLog,
} from '@touchstone/pass';
import { LeftOut, requireProject } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { unreadableReason } from '@touchstone/transcripts';
import { type DueContext, DueReader, endOf } from './due-reader.js';

export interface AskOptions extends LogSelection {
  /** As `readQuestion` gives it. */
  readonly question: string;
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  readonly model: Pick<Model, 'price' | 'contextTokens'>;
  readonly batchTokens: number;
  readonly dailyTokens: number;
  readonly fileContents?: boolean;
  /** Only this many sessions, the newest, whether or not they have an answer. */
  readonly limit?: number;
  /** Sets aside the stored answers of the selected sessions. */
  readonly afresh?: boolean;
  readonly signal?: AbortSignal;
  readonly onRead?: (bytes: number, totalBytes: number) => void;
}

/** Logs that share a packet, or one log whose windows take a packet each. */
export interface Job {
  readonly logs: readonly UnreadLog[];
  readonly packets: readonly string[];
}

export interface AskPlan {
  /** Newest first. */
  readonly logs: readonly UnreadLog[];
  /** Those of them that have something without an answer, or could not be read. */
  readonly due: ReadonlySet<UnreadLog>;
  readonly options: AskOptions;
  readonly unread: Unread;
  readonly system: string;
  /** Newest first. */
  readonly jobs: readonly Job[];
  readonly reader: DueReader;
  readonly leftOut: LeftOut;
  readonly tokens: number;
  readonly costUsd: number | null;
  /** One for each log or folder that could not be read. */
  readonly warnings: readonly string[];
}

const EXPECTED_ANSWER_TOKENS = 120;

function requireSessions({ sessions = [] }: AskOptions, { logs, withheld }: Unread): void {
  const ids = [...logs, ...withheld.map(({ log }) => log)].map(({ session }) => session);
  const missing = sessions.find((start) => !ids.some((id) => id.startsWith(start)));
  if (missing !== undefined)
    throw new InputError(`No selected log holds a session "${missing}": name its file or folder before the flags.`);
}

/** The logs of the newest sessions that have an answer, or anything to ask. */
async function newest(
  logs: readonly UnreadLog[],
  limit: number,
  stored: readonly StoredAnswer[],
  context: DueContext,
): Promise<UnreadLog[]> {
  const answered = new Set(stored.map(({ session }) => session));
  const hasText = async (log: UnreadLog): Promise<boolean> => {
    for await (const _ of new DueReader(context).readings(log)) return true;
    return false;
  };
  const taken = new Set<string>();
  for (const log of logs) {
    if (taken.size >= limit) break;
    // A log that cannot be read is reported when it is planned.
    if (answered.has(log.session) || (await hasText(log).catch(() => true))) taken.add(log.session);
  }
  return logs.filter(({ session }) => taken.has(session));
}

/** Gathers the windows of logs into jobs, holding no more than one packet's worth of them. */
class JobList {
  readonly #jobs: Job[] = [];
  readonly #limits: ReturnType<typeof answerLimits>;
  readonly #redactor: Redactor;
  #open: (Sized & { log: UnreadLog; reading: Reading })[] = [];

  constructor(limits: ReturnType<typeof answerLimits>, redactor: Redactor) {
    this.#limits = limits;
    this.#redactor = redactor;
  }

  /** Returns whether the log has anything to ask. */
  async add(log: UnreadLog, readings: AsyncIterable<ReadingToAsk>): Promise<boolean> {
    const packets: string[] = [];
    for await (const reading of readings) {
      if (!reading.isLast || packets.length > 0) packets.push(renderPacket([reading], this.#redactor).text);
      else {
        const item = { log, reading, ...sizeOf(reading) };
        const { batchTokens, sessions } = this.#limits;
        if (this.#open.length >= sessions || packBatches([...this.#open, item], batchTokens).length > 1) this.#close();
        this.#open.push(item);
        return true;
      }
    }
    if (packets.length > 0) this.#jobs.push({ logs: [log], packets });
    return packets.length > 0;
  }

  /** Newest first. */
  finish(): Job[] {
    this.#close();
    const activeMs = ({ logs }: Job): number => Math.max(...logs.map((log) => log.activeMs));
    return this.#jobs.sort((a, b) => activeMs(b) - activeMs(a));
  }

  #close(): void {
    const items = this.#open.splice(0);
    if (items.length === 0) return;
    const readings = items.map(({ reading }) => reading);
    this.#jobs.push({ logs: items.map(({ log }) => log), packets: [renderPacket(readings, this.#redactor).text] });
  }
}

/** Works out what a question would send, reading the logs but calling no model and writing nothing. */
export async function planAsking(options: AskOptions): Promise<AskPlan> {
  const { question, ledger, redactor, model, limit, afresh, signal } = options;
  const system = answersPrompt(question);
  const affordable = affordableBatch(options.dailyTokens);
  const limits = answerLimits(system, Math.min(affordable, options.batchTokens), model.contextTokens);
  const unread = await findUnread(ledger, redactor, { ...options, rejudge: true });
  requireSessions(options, unread);
  if (unread.logs.length + unread.withheld.length === 0 && options.project !== undefined)
    await requireProject(options.project, options);

  const { projects } = unread;
  const leftOut = new LeftOut(projects, options, (await ledger.forgotten()).projects);
  const forgotten = new Set<string>();
  for (const { path } of unread.forgotten)
    for (const key of (await eventKeys(path, redactor, signal)) ?? []) forgotten.add(key);
  const [stored, covered] = [await ledger.answers.list(question), await ledger.answers.covered(question)];
  const windows = { batchTokens: limits.batchTokens, redactor, fileContents: options.fileContents };
  const context = { ledger, projects, leftOut, windows, covered, forgotten, signal };
  const logs = limit === undefined ? unread.logs : await newest(unread.logs, limit, stored, context);
  const replaced = new Set(afresh ? logs.map(({ session }) => session) : []);
  for (const [key, session] of covered) if (replaced.has(session)) covered.delete(key);
  const ends = new Set(afresh ? [] : stored.map(({ end }) => end));
  const changed = originalsFirst(logs.filter((log) => !ends.has(endOf(log, leftOut))));

  const [reader, list] = [new DueReader(context), new JobList(limits, redactor)];
  const [due, warnings] = [new Set(changed), new Set(unread.warnings)];
  const totalBytes = changed.reduce((sum, { size }) => sum + size, 0);
  let bytes = 0;
  for (const log of changed) {
    if (signal?.aborted) break;
    try {
      if (!(await list.add(log, reader.readings(log)))) due.delete(log);
    } catch (error) {
      if (error instanceof StoreError) throw error;
      const reason = signal?.aborted ? undefined : unreadableReason(error, redactor);
      if (reason) warnings.add(reason);
    }
    bytes += log.size;
    options.onRead?.(bytes, totalBytes);
  }

  const jobs = signal?.aborted ? [] : list.finish();
  const usage = { inputTokens: 0, outputTokens: 0 };
  for (const job of jobs) {
    for (const packet of job.packets) usage.inputTokens += limits.promptTokens + textTokens(packet);
    usage.outputTokens += EXPECTED_ANSWER_TOKENS * job.logs.length * job.packets.length;
  }
  const cost = { tokens: usage.inputTokens + usage.outputTokens, costUsd: costOf(model.price, usage) };
  return { options, unread, system, logs, due, jobs, reader, leftOut, ...cost, warnings: [...warnings] };
}
