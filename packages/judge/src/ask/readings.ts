import { type Entry, type Reading, readWindows, type Source, type WindowOptions } from '@touchstone/batcher';

export interface ReadingToAsk extends Reading {
  /** Nothing after it needs a call. */
  readonly isLast: boolean;
}

/** The windows of a session to which a question is put. Entries that are `inherited` are only their context. */
export async function* readingsToAsk(
  session: string,
  entries: AsyncIterable<Entry<undefined>> | Iterable<Entry<undefined>>,
  options: WindowOptions,
): AsyncGenerator<ReadingToAsk> {
  let sources: Source[] = [];
  let held: Reading | undefined;
  for await (const window of readWindows(entries, options)) {
    if (window.worthJudging) {
      if (held) yield { ...held, isLast: false };
      held = { session, window, sources };
    }
    sources = sources.concat(window.sources);
  }
  if (held) yield { ...held, isLast: true };
}
