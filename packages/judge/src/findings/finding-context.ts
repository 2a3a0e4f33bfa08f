import { type ShownBlock, speakerOf } from '@touchstone/batcher';
import type { Redactor } from '@touchstone/redact';
import type { CheckedRecord } from '../gates/quote-check.js';
import type { ContextLine } from './finding.js';

/** Events kept on each side of a quoted one. */
const NEIGHBOURS = 2;
/** Characters kept on each side of a quote, and of an event that holds none. */
const MARGIN = 500;

const omission = (characters: number): string => `[… ${characters} characters omitted …]`;

function textOf(block: ShownBlock, quotes: readonly string[], redactor: Redactor): string {
  const text = block.segments.map((segment) => (typeof segment === 'number' ? omission(segment) : segment)).join('\n');
  const starts = quotes.map((quote) => text.indexOf(quote));
  const from = quotes.length > 0 ? Math.min(...starts) : 0;
  const to = Math.max(0, ...quotes.map((quote, index) => (starts[index] ?? 0) + quote.length));
  const before = redactor.cut(redactor.redact(text.slice(0, from)), { head: 0, tail: MARGIN });
  const after = redactor.cut(redactor.redact(text.slice(to)), { head: MARGIN, tail: 0 });
  return redactor.redact(
    (before.omitted > 0 ? `${omission(before.omitted)} ${before.tail}` : before.head) +
      text.slice(from, to) +
      (after.omitted > 0 ? `${after.head} ${omission(after.omitted)}` : after.head),
  );
}

function labelOf({ attributes: { tool, via, from, says, failed } }: ShownBlock): string | undefined {
  return (tool ?? via ?? from ?? says ?? (failed && 'failed'))?.toString();
}

/** The quoted events with their neighbours, and the person's words before and after the act. */
export function findingContext({ session, quotes, act }: CheckedRecord, redactor: Redactor): ContextLine[] {
  const quoted = new Set([act, ...quotes.map(({ block }) => block)]);
  const blocks = session.blocks.filter((block) => block.tag !== 'instructions' || quoted.has(block));
  const people = blocks.filter(({ tag }) => tag === 'person');
  const kept = new Set([
    people.findLast(({ position }) => position < act.position),
    people.find(({ position }) => position > act.position),
    ...blocks.flatMap((block, index) =>
      quoted.has(block) ? blocks.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1) : [],
    ),
  ]);
  return blocks
    .filter((block) => kept.has(block))
    .map((block) => {
      const own = quotes.flatMap((quote) => (quote.block === block ? [quote.text] : []));
      const { turn, position, tag: kind } = block;
      return {
        turn,
        position,
        speaker: speakerOf(block),
        kind,
        label: labelOf(block),
        text: textOf(block, own, redactor),
      };
    });
}
