import { keepClean, partEnd } from './masking/cutting.js';
import { unitAround } from './masking/markers.js';
import { mask, maskBlocks } from './masking/mask.js';
import { withWholeNames } from './masking/whole-names.js';
import { thisAccount } from './rules/account.js';
import { createFinder, type Finder } from './search/finder.js';
import { type MaskCounts, type Redacted, type Redactor, type RedactorOptions, SendCheckError } from './types.js';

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
