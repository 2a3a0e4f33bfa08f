import { unitAround } from './masking/markers.js';
import { mask, maskBlocks } from './masking/mask.js';
import { withWholeNames } from './masking/whole-names.js';
import { thisAccount } from './rules/home.js';
import { createFinder, type Finder } from './search/finder.js';
import { type MaskCounts, type Redacted, type Redactor, type RedactorOptions, SendCheckError } from './types.js';

/** Whether a text passes the send check. */
type IsClean = (text: string) => boolean;

/** How much of the next part is tried when choosing where this one ends. */
const LOOK_AHEAD = 512;
const RETREATS = [0, 1, 2, 4, 8, 16, 32, 64, 128];

/**
 * A cut can make a secret out of harmless text, as when `task-…` loses its first letters. This gives up a few more
 * characters, in growing steps, until what is kept is clean. The empty text always is.
 */
function keepClean(take: (length: number) => string, most: number, isClean: IsClean): string {
  for (let retreat = 0; retreat < most; retreat = retreat * 2 || 1) {
    const kept = take(most - retreat);
    if (isClean(kept)) return kept;
  }
  return '';
}

/** Where to end the part that starts at `start`, preferably so that neither it nor the next one needs a mask. */
function partEnd(text: string, start: number, length: number, isClean: IsClean): number {
  const target = start + Math.max(1, Math.floor(length));
  if (target >= text.length) return text.length;
  const ends = RETREATS.filter((retreat) => target - retreat > start)
    .map((retreat) => unitAround(text, target - retreat).start)
    .filter((end) => end > start);
  const endsClean = (end: number): boolean => isClean(text.slice(start, end));
  const startsClean = (end: number): boolean => isClean(text.slice(end, unitAround(text, end + LOOK_AHEAD).end));
  return (
    ends.find((end) => startsClean(end) && endsClean(end)) ??
    ends.find(endsClean) ??
    ends[0] ??
    unitAround(text, target).end
  );
}

function redactorFor(find: Finder): Redactor {
  const isClean = (text: string): boolean => find(text).finds.length === 0;

  const redact = (text: string, tally?: MaskCounts, userNames: readonly string[] = []): Redacted => {
    const { finds, isWellFormed } = find(text);
    if (!isWellFormed) return redact(text.toWellFormed(), tally, userNames);
    if (finds.length === 0) return text as Redacted;
    const blocks = maskBlocks(find, text, withWholeNames(text, finds, userNames), tally);
    let masked = '';
    let copied = 0;
    for (const [index, { start, end }] of finds.entries()) {
      masked += text.slice(copied, start) + blocks[index];
      copied = end;
    }
    return (masked + text.slice(copied)) as Redacted;
  };

  const wellFormed = (text: string): Redacted => {
    if (!text.isWellFormed()) throw new SendCheckError('lone-surrogate');
    return text as Redacted;
  };

  return {
    redact,

    check(text) {
      const span = find(wellFormed(text)).finds[0]?.spans[0];
      if (span) throw new SendCheckError(span.kind);
      return text as Redacted;
    },

    cut(text, keep) {
      const [mostHead, mostTail] = [Math.max(0, Math.floor(keep.head)), Math.max(0, Math.floor(keep.tail))];
      if (text.length <= mostHead + mostTail) return { head: text, tail: '' as Redacted, omitted: 0 };
      const head = keepClean((length) => text.slice(0, unitAround(text, length).start), mostHead, isClean);
      const tail = keepClean((length) => text.slice(unitAround(text, text.length - length).end), mostTail, isClean);
      return { head: head as Redacted, tail: tail as Redacted, omitted: text.length - head.length - tail.length };
    },

    part(text, start, length) {
      const end = partEnd(text, start, length, isClean);
      return { text: redact(text.slice(start, end)), end };
    },

    assemble(input, tally) {
      const content = input.map((piece) => (piece.frame ? piece : { text: piece.text.toWellFormed() }));
      const pieces = mask(find, content, tally);
      return { text: wellFormed(pieces.join('')), pieces };
    },
  };
}

/**
 * Makes a redactor with the built-in rules and the user's own. Throws a `PatternError` for one that cannot be used.
 *
 * @example
 * createRedactor({ patterns: [{ name: 'ticket', regex: 'ACME-\\d+' }] }).redact('See ACME-12'); // See [REDACTED:ticket]
 */
export function createRedactor(options: RedactorOptions = {}): Redactor {
  return redactorFor(createFinder(options));
}

let standard: { readonly account: string; readonly redactor: Redactor } | undefined;

/** Masks text with the built-in rules. */
export function redact(text: string): Redacted {
  const account = JSON.stringify(thisAccount());
  if (standard?.account !== account) standard = { account, redactor: createRedactor() };
  return standard.redactor.redact(text);
}

/** The one exception: a redactor that masks nothing, for text that the user has asked to send as written. */
export const sendAsWritten: Redactor = {
  ...redactorFor((text) => ({ finds: [], isWellFormed: text.isWellFormed() })),
  check: (text) => text as Redacted,
};
