import { type Entry, type Reading, readWindows, type Source, type Window } from '@touchstone/batcher';
import { isOwnFault } from '@touchstone/host';
import {
  type Cursor,
  hashPath,
  type Ledger,
  redactBookmark,
  redactSource,
  type StoredFinding,
  type WindowCommit,
} from '@touchstone/ledger';
import { type ConsentOptions, LeftOut, type Projects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { loadInstructions, peekLog, readLog, sourceOf } from '@touchstone/transcripts';
import type { UnreadLog } from './find-unread.js';

/** For each event of a pass, the first log to read it, or null if the event is forgotten. */
export type Claims = Map<string, Pick<UnreadLog, 'path' | 'session'> | null>;

export interface ReadContext extends ConsentOptions {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  readonly rejudge?: boolean;
  readonly verify?: boolean;
  readonly fileContents?: boolean;
  readonly language?: string;
  readonly projects: Projects;
  readonly claims: Claims;
  readonly signal?: AbortSignal;
}

export interface StepOptions {
  readonly batchTokens: number;
  /** This pass has already committed a window of the log. */
  readonly begun?: boolean;
  /** Keep the fuller rendering that a closer look and a review need. */
  readonly fuller?: boolean;
}

/** One window of a log, with what to store once it has been judged. */
export interface Step extends Pick<WindowCommit, 'bookmark' | 'fromStart' | 'deferred'> {
  readonly log: UnreadLog;
  readonly window: Window<Cursor<unknown>>;
  /** The sources of the windows before this one. */
  readonly sources: readonly Source[];
  /** Some of the window has been judged before, so a finding of that time may be found again. */
  readonly rereads: boolean;
  /** Lines skipped so far in this read. */
  readonly badLines: number;
}

/** What a read has noticed beside its entries. */
interface Notes {
  end: unknown;
  badLines: number;
  readonly deferred: { key: string; leftTo: string }[];
  readonly reread: Set<string>;
}

async function* entriesOf(
  log: UnreadLog,
  from: Cursor<unknown> | undefined,
  context: ReadContext,
  notes: Notes,
  leftOut: LeftOut,
): AsyncGenerator<Entry<Cursor<unknown>>> {
  const { ledger, redactor, claims, signal } = context;
  const source = sourceOf(log.agent);
  const ownHash = hashPath(log.path);
  const options = {
    redactor,
    from: from?.position,
    until: log.size,
    leaveOut: leftOut.testFor(log.info),
    inFull: true,
    signal,
  };
  for await (const chunk of source.read(log.info, options)) {
    const judged = await ledger.logs.judgedIn(chunk.lines.flatMap(({ events }) => events.map(({ key }) => key)));
    for (const { start, events, masks } of chunk.lines) {
      for (const [skip, event] of events.entries()) {
        if (from && skip < from.skip && source.sizeBefore(start) === source.sizeBefore(from.position)) continue;
        const owner = judged.get(event.key);
        // What a fork copied from a forgotten session is not even context.
        const forgotten = owner ? owner.session === null : claims.get(event.key) === null;
        if (forgotten && event.kind !== 'instruction') continue;
        // The agent has appended an old line again.
        if (from && owner?.pathHash === ownHash && !owner.superseded) continue;
        const due =
          !event.inherited &&
          (!owner || (owner.session === log.session && (context.rejudge === true || owner.superseded)));
        if (due && !forgotten && !claims.get(event.key)) claims.set(event.key, log);
        const claimant = due ? claims.get(event.key) : undefined;
        const inherited = claimant?.path !== log.path;
        if (claimant && inherited && !owner) notes.deferred.push({ key: event.key, leftTo: claimant.session });
        if (owner && !inherited) notes.reread.add(event.key);
        yield { event, cursor: { position: start, skip }, inherited, masks: skip === 0 ? masks : undefined };
      }
    }
    notes.end = chunk.end;
    notes.badLines = chunk.counts.badLines;
  }
}

/**
 * Reads what is unread of a log, window by window. If what lies before the stored cursor has changed, it starts
 * again from the top, and the events that were judged before pass as context. So does a fork whose original never
 * judged the history that they share.
 */
export async function* readSteps(
  log: UnreadLog,
  context: ReadContext,
  { batchTokens, begun, fuller }: StepOptions,
): AsyncGenerator<Step> {
  const { ledger, redactor, projects } = context;
  const resumable = begun || (log.stored && !log.stored.deferred && !context.rejudge);
  const stored = resumable ? await ledger.logs.bookmark<unknown>(log.path) : undefined;
  const leftOut = new LeftOut(projects, context, (await ledger.forgotten()).projects);
  const source = sourceOf(log.agent);
  const read = stored ? source.sizeBefore(stored.cursor.position) : 0;
  const reached = Math.max(read, stored?.reached ?? 0);
  // Lines that come back to a log that shrank would pass for repeats, and drop out of its turns.
  const holds = stored && (begun || read === reached) && (await source.holds(log.path, stored.cursor.position));
  // What was kept under other exclusions may come from a project that is now left out.
  const resumed = holds && stored.leftOut === leftOut.hash ? redactBookmark(stored, redactor) : undefined;
  const instructions = resumed
    ? []
    : await loadInstructions(log.info, { redactor, standIn: projects.standIn(projects.see(log.info)) });
  let sources = resumed ? (await ledger.logs.sources(log.path)).map((each) => redactSource(each, redactor)) : [];
  let fromStart = !resumed;
  const notes: Notes = { end: undefined, badLines: 0, deferred: [], reread: new Set() };

  const entries = entriesOf(log, resumed?.cursor, context, notes, leftOut);
  for await (const window of readWindows(entries, {
    batchTokens,
    redactor,
    instructions,
    fuller,
    fileContents: context.fileContents,
    progress: resumed?.progress,
  })) {
    const cursor = window.next?.cursor ?? { position: notes.end, skip: 0 };
    const bookmark = {
      cursor,
      progress: window.after,
      reached: reached > source.sizeBefore(cursor.position) ? reached : undefined,
      leftOut: leftOut.hash,
    };
    const rereads = window.blocks.some(({ key }) => notes.reread.has(key));
    const { badLines } = notes;
    yield { log, window, sources, bookmark, fromStart, rereads, badLines, deferred: notes.deferred.splice(0) };
    fromStart = false;
    sources = sources.concat(window.sources);
  }
}

/** Whether a step may replace a stored finding. New turns never do, whichever reading the finding came from. */
export function mayReplace(step: Step, finding: StoredFinding, reading: number | undefined): boolean {
  return step.rereads && finding.reading !== reading;
}

/** A step as the judge takes it. Dismissed findings are among those reported, so that they do not come back. */
export function toReading(
  { log, window, sources }: Step,
  reported: readonly StoredFinding[],
  redactor: Redactor,
): Reading {
  const inOrder = reported.toSorted((a, b) => a.act.position - b.act.position);
  return {
    session: log.session,
    window,
    sources,
    reported: inOrder.map(({ title, turn }) => ({ title: redactor.redact(title), turn })),
  };
}

/**
 * The keys of a log's own events, by which copies of them are known in a fork. No text is kept. Undefined if the log
 * cannot be read.
 */
export async function eventKeys(path: string, redactor: Redactor, signal?: AbortSignal): Promise<string[] | undefined> {
  const keys: string[] = [];
  try {
    const info = await peekLog(path);
    for await (const { lines } of info ? readLog(info, { redactor, inFull: true, signal }) : []) {
      for (const { events } of lines) for (const { key, inherited } of events) if (!inherited) keys.push(key);
    }
    return keys;
  } catch (error) {
    if (!signal?.aborted && isOwnFault(error)) throw error;
    return undefined;
  }
}
