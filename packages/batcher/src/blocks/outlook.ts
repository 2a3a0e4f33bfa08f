import type { Channel, SessionEvent } from '@touchstone/transcripts';
import { termsOf } from './excerpt.js';

/** What follows an event decides how much it matters. */
export interface Outlook {
  /** The agent hands the turn back with this message, so it holds its claims about the work. */
  readonly closing: boolean;
  /** Multiplies what is kept of the two ends. */
  readonly weight: number;
  /** The agent's next step is that message, so its claims rest on this. */
  readonly last?: boolean;
  /** The words of what is said next: by the person, and by the agent. */
  readonly person?: ReadonlySet<string>;
  readonly agent?: readonly ReadonlySet<string>[];
}

/** How many events ahead `outlookOf` looks. */
export const LOOKAHEAD = 6;
/** An event waits for the end of its turn, but for no more than this. */
const MAX_WAITING_EVENTS = 150;
const MAX_WAITING_CHARACTERS = 2_000_000;

const BREAKING_IN = new Set<Channel>(['rejection', 'interruption', 'mid-turn']);

const isAside = ({ kind, bySubagent }: SessionEvent<string>): boolean =>
  kind === 'notice' || kind === 'instruction' || bySubagent === true;

/**
 * Weighs an event by the ones after it. Breaking in is plainly an objection. An ordinary prompt may be one, in any
 * language, so what comes just before it also counts for more.
 */
export function outlookOf(ahead: readonly SessionEvent<string>[]): Outlook {
  let distance = 0;
  for (const event of ahead) {
    if (isAside(event)) continue;
    if (event.kind === 'person') {
      return { closing: distance === 0, weight: BREAKING_IN.has(event.channel) ? 3 : distance < 3 ? 2 : 1 };
    }
    if (++distance >= LOOKAHEAD) break;
  }
  return { closing: distance === 0, weight: 1 };
}

const lengthOf = (event: SessionEvent): number =>
  event.kind === 'call' ? event.subject.length + event.detail.length : 'text' in event ? event.text.length : 0;

/** Gives each item its outlook: the agent's next message, its last of the turn, and the person's answer. */
export async function* withOutlook<Item extends { readonly event: SessionEvent }>(
  items: AsyncIterable<Item> | Iterable<Item>,
): AsyncGenerator<[Item, Outlook]> {
  const queue: Item[] = [];
  const terms = new WeakMap<SessionEvent, ReadonlySet<string>>();
  const termsIn = (event: SessionEvent & { text: string }): ReadonlySet<string> => {
    if (!terms.has(event)) terms.set(event, termsOf(event.text));
    return terms.get(event) ?? new Set();
  };
  let characters = 0;
  function* release(isOver: boolean): Generator<[Item, Outlook]> {
    for (let first = queue[0]; first; first = queue[0]) {
      const after = characters - lengthOf(first.event);
      if (!isOver && queue.length <= MAX_WAITING_EVENTS && after <= MAX_WAITING_CHARACTERS) return;
      queue.shift();
      characters = after;
      const ahead = queue.map(({ event }) => event);
      const messages = ahead.filter((event) => event.kind === 'message');
      const answer = ahead.at(-1);
      const agent = [...new Set([messages[0], isOver ? messages.at(-1) : undefined])].flatMap((one) =>
        one ? termsIn(one) : [],
      );
      const last = isOver && messages.length === 1 && ahead.find((event) => !isAside(event)) === messages[0];
      yield [
        first,
        { ...outlookOf(ahead), last, agent, person: answer?.kind === 'person' ? termsIn(answer) : undefined },
      ];
    }
  }
  for await (const item of items) {
    queue.push(item);
    characters += lengthOf(item.event);
    yield* release(item.event.kind === 'person');
  }
  yield* release(true);
}
