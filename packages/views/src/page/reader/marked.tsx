import { markQuotes } from '../../format.js';
import { patternOf } from '../../reader/wording.js';

interface MarkedProps {
  text: string;
  quotes?: readonly string[];
  /** The words of a search. */
  words?: readonly string[];
}

/** A text with its quotes and the words of a search marked, each in their own way. */
export function Marked({ text, quotes = [], words = [] }: MarkedProps) {
  const sought = new RegExp(`(${words.map((word) => patternOf(word).source).join('|')})`, 'i');
  const withWords = (part: string) =>
    words.length === 0
      ? part
      : part.split(sought).map((piece, index) =>
          index % 2 ? (
            <mark key={index} class="found">
              {piece}
            </mark>
          ) : (
            piece
          ),
        );
  return (
    <>
      {markQuotes(text, quotes).map((part, index) =>
        part.quoted ? <mark key={index}>{withWords(part.text)}</mark> : withWords(part.text),
      )}
    </>
  );
}
