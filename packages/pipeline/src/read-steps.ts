import { type Entry, type Reading, readWindows, type Source, type Window } from '@touchstone/batcher';
import { type Bookmark, type Cursor, hashPath, type Ledger, type StoredFinding } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { loadInstructions, positionHolds, type ReadPosition, readLog } from '@touchstone/transcripts';
import type { UnreadLog } from './find-unread.js';
import { redactSource } from './stored-text.js';

export interface ReadContext {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  readonly rejudge?: boolean;
  /** For each event of this pass, the path of the log in which it is judged. The first log to read it claims it. */
  readonly claims: Map<string, string>;
  readonly signal?: AbortSignal;
}

export interface StepOptions {
  readonly batchTokens: number;
  /** This pass has already committed a window of the log. */
  readonly begun?: boolean;
}

/** One window of a log, with what to store once it has been judged. */
export interface Step {
  readonly log: UnreadLog;
  readonly window: Window<Cursor>;
  /** The sources of the windows before this one. */
  readonly sources: readonly Source[];
  readonly bookmark: Bookmark;
}

const START: Cursor = { position: { offset: 0, crc: 0 }, skip: 0 };

async function* entriesOf(
  log: UnreadLog,
  from: Cursor | undefined,
  context: ReadContext & { readonly reached: (position: ReadPosition) => void },
): AsyncGenerator<Entry<Cursor>> {
  const { ledger, redactor, claims, signal } = context;
  const ownHash = hashPath(log.path);
  for await (const chunk of readLog(log.info, { redactor, from: from?.position, until: log.size, signal })) {
    const judged = await ledger.logs.judgedIn(chunk.lines.flatMap(({ events }) => events.map(({ key }) => key)));
    for (const { start, events, masks } of chunk.lines) {
      for (const [skip, event] of events.entries()) {
        if (from && start.offset === from.position.offset && skip < from.skip) continue;
        const owner = judged.get(event.key);
        // The agent has appended an old line again.
        if (from && owner?.pathHash === ownHash) continue;
        const due = !owner || (context.rejudge === true && owner.session === log.session);
        if (due && !claims.has(event.key)) claims.set(event.key, log.path);
        const inherited = !due || claims.get(event.key) !== log.path;
        yield { event, cursor: { position: start, skip }, inherited, masks: skip === 0 ? masks : undefined };
      }
    }
    context.reached(chunk.end);
  }
}

/**
 * Reads what is unread of a log, window by window. If the bytes behind the stored offset have changed, it starts
 * again from the top, and the events that were judged before pass as context.
 */
export async function* readSteps(
  log: UnreadLog,
  context: ReadContext,
  { batchTokens, begun }: StepOptions,
): AsyncGenerator<Step> {
  const { ledger, redactor } = context;
  const stored = begun || (log.stored && !context.rejudge) ? await ledger.logs.bookmark(log.path) : undefined;
  const resumed = stored && (await positionHolds(log.path, stored.cursor.position)) ? stored : undefined;
  const instructions = resumed ? [] : await loadInstructions(log.info, { redactor });
  let sources = resumed ? (await ledger.logs.sources(log.path)).map((source) => redactSource(source, redactor)) : [];
  let end = resumed?.cursor ?? START;
  const reached = (position: ReadPosition): void => {
    end = { position, skip: 0 };
  };

  const entries = entriesOf(log, resumed?.cursor, { ...context, reached });
  for await (const window of readWindows(entries, {
    batchTokens,
    redactor,
    instructions,
    progress: resumed?.progress,
  })) {
    yield { log, window, sources, bookmark: { cursor: window.next?.cursor ?? end, progress: window.after } };
    sources = sources.concat(window.sources);
  }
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
