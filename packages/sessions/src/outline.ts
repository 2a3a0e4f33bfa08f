import { redactCursor } from '@touchstone/ledger';
import { knowingOwner, readLog, readUnredacted, type SessionEvent } from '@touchstone/transcripts';
import { PAGE_OF, patternOf, type SessionFiring } from '@touchstone/views';
import { firingsIn, textOf } from './describe-event.js';
import { Memo } from './memo.js';
import type { Shelf, Shelved } from './shelf.js';

/** A place from which reading can go on: one of a session's logs, and a cursor in it. */
interface Stop {
  readonly log: number;
  readonly from?: unknown;
}

/** Where everything in a session is. */
export interface Outline {
  /** Each step's number, by its event's key. */
  readonly numbers: ReadonlyMap<string, number>;
  /** One for each page. */
  readonly stops: readonly Stop[];
  readonly firings: readonly SessionFiring[];
  /** For a result that does not follow its call directly, the call's step. */
  readonly callOf: ReadonlyMap<number, number>;
  /** The steps that hold all the words that it was made for. */
  readonly matches: readonly number[];
}

const TOP: Stop = { log: 0 };
const outlines = new Memo<Outline>(1_000_000, ({ numbers }) => numbers.size + 1000);

/** Streams a session quickly, a stretch at a time. A text must go through `clean` before it is shown or matched. */
export async function* skim(
  shelf: Shelf,
  { logs }: Shelved,
): AsyncIterable<{ events: { event: SessionEvent<string>; stop: Stop }[]; clean(text: string): string }> {
  for (const [log, info] of logs.entries()) {
    const redactor = knowingOwner(shelf.redactor, info);
    for await (const { lines } of readUnredacted(info, shelf.readOptions(info))) {
      const mayShow = await shelf.showable(lines);
      const events = lines.flatMap(({ start, events: own }) =>
        own.flatMap((event) => (mayShow(event.key) ? { event, stop: { log, from: start } } : [])),
      );
      yield { events, clean: (text) => redactor.redact(text) };
    }
  }
}

export function outlineOf(shelf: Shelf, session: Shelved, words: readonly string[]): Promise<Outline> {
  const patterns = words.map(patternOf);
  const holdsAll = (text: string): boolean => patterns.every((pattern) => pattern.test(text));
  return outlines.get([session.name, ...words].join('\0'), session.stamp, async () => {
    const [numbers, calls, callOf] = [new Map<string, number>(), new Map<string, number>(), new Map<number, number>()];
    const [stops, firings, matches]: [Stop[], SessionFiring[], number[]] = [[], [], []];
    for await (const { events, clean } of skim(shelf, session))
      for (const { event, stop } of events) {
        if (numbers.has(event.key)) continue;
        if (numbers.size % PAGE_OF.steps === 0) stops.push(stop);
        const step = numbers.size + 1;
        numbers.set(event.key, step);
        if (event.kind === 'call') calls.set(event.callId, step);
        const call = event.kind === 'result' && calls.get(event.callId);
        if (call && call !== step - 1) callOf.set(step, call);
        for (const check of firingsIn(event)) firings.push({ check: check && clean(check), step });
        // A search must not tell what a mask hides.
        if (words.length > 0 && holdsAll(textOf(event)) && holdsAll(clean(textOf(event)))) matches.push(step);
      }
    return { numbers, stops, firings, callOf, matches };
  });
}

async function* eventsFrom(shelf: Shelf, { logs }: Shelved, stop: Stop): AsyncIterable<SessionEvent> {
  for (const [index, info] of logs.slice(stop.log).entries()) {
    // The cursor comes from an unredacted read, and may hold words that were waiting for a later line.
    const from = index === 0 && stop.from ? redactCursor(stop.from, knowingOwner(shelf.redactor, info)) : undefined;
    for await (const { lines } of readLog<unknown>(info, { ...shelf.readOptions(info), from }))
      for (const { events } of lines) yield* events;
  }
}

/** Streams the redacted events of the steps from `first` to `last`, each with its number. */
export async function* readSteps(
  shelf: Shelf,
  session: Shelved,
  { numbers, stops }: Outline,
  [first, last]: readonly [number, number],
): AsyncIterable<[SessionEvent, number]> {
  const page = Math.floor((first - 1) / PAGE_OF.steps);
  let next = first;
  // A read that begins in the middle can miss a step, such as the result of a subagent's earlier call.
  for (const stop of [stops[page], stops[page - 2], TOP]) {
    if (!stop || next > last) continue;
    for await (const event of eventsFrom(shelf, session, stop)) {
      const number = numbers.get(event.key) ?? 0;
      if (number < next) continue;
      if (number > next && stop !== TOP) break;
      if (number <= last) yield [event, number];
      next = number + 1;
      if (next > last) return;
    }
  }
}
