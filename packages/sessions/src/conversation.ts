import { unreadableReason } from '@touchstone/transcripts';
import { Memo } from './memo.js';
import { skim } from './outline.js';
import type { Shelf, Shelved } from './shelf.js';

const TITLE_LENGTH = 160;
const titles = new Memo<string>(100_000);
const conversations = new Memo<string>(100_000_000, (text) => text.length);

/** A stretch of a text on one line. It is a copy, so it does not keep the whole text in memory. */
export function excerptOf(text: string, from = 0): string {
  const characters = [
    ...text
      .slice(from, from + 4 * TITLE_LENGTH)
      .replace(/^[\udc00-\udfff]/, '')
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  const isCut = characters.length > TITLE_LENGTH || text.length > from + 4 * TITLE_LENGTH;
  return `${from > 0 ? '…' : ''}${characters.slice(0, TITLE_LENGTH).join('')}${isCut ? '…' : ''}`;
}

/** A log that cannot be read has no words. Opening its session says why. */
const orNothing =
  ({ redactor }: Shelf) =>
  (error: unknown): string => {
    unreadableReason(error, redactor);
    return '';
  };

/** The heading or the start of the first prompt or approved plan, or else of whatever the person first did. */
export function titleOf(shelf: Shelf, session: Shelved): Promise<string> {
  return titles
    .get(session.name, session.stamp, async () => {
      for await (const { events, clean } of skim(shelf, session)) {
        const said = events.flatMap(({ event }) =>
          (event.kind === 'person' || event.kind === 'plan') && event.text && !event.inherited ? event : [],
        );
        const first = said.find((event) => event.kind === 'plan' || event.channel === 'prompt') ?? said[0];
        if (first) return excerptOf(clean(first.text).replace(/^#+ (.*)[\s\S]*/, '$1'));
      }
      return '';
    })
    .catch(orNothing(shelf));
}

export const isConversationKnown = ({ name, stamp }: Shelved): boolean => conversations.has(name, stamp);

/** What a search of all sessions looks through: what was said, and the command or path of each call. It is redacted, with a NUL between steps. */
export function conversationOf(shelf: Shelf, session: Shelved): Promise<string> {
  return conversations
    .get(session.name, session.stamp, async () => {
      const texts: string[] = [];
      for await (const { events, clean } of skim(shelf, session))
        for (const { event } of events) {
          if (event.kind === 'call') texts.push(clean(event.subject));
          else if (event.kind === 'person' || event.kind === 'message' || event.kind === 'plan')
            texts.push(clean(event.text));
        }
      return texts.join('\0');
    })
    .catch(orNothing(shelf));
}
