/** A quote shorter than this proves nothing: it would be found almost anywhere. */
export const MIN_QUOTE_LENGTH = 8;

const TYPOGRAPHY = /[‘’‚‛′“”„‟″«»]|&(?:lt|gt|amp|quot|apos|#\d{1,6});/.source;
const LITERAL = new RegExp(`\\s+|${TYPOGRAPHY}`, 'g');
const UNESCAPED = new RegExp(`(?:\\s|\\\\[nrt]){1,1000}|\\\\u[0-9a-fA-F]{4}|\\\\["'\`/\\\\]|${TYPOGRAPHY}`, 'g');
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&apos;': "'" };

function decode(token: string): string {
  if (/^(?:\s|\\[nrt])/.test(token)) return ' ';
  if (token.startsWith('&')) return ENTITIES[token] ?? String.fromCharCode(Number(token.slice(2, -1)));
  if (token.startsWith('\\u')) return String.fromCharCode(Number.parseInt(token.slice(2), 16));
  return token.slice(-1);
}

function plain(token: string): string {
  const character = decode(token);
  if ('‘’‚‛′'.includes(character)) return "'";
  return '“”„‟″«»'.includes(character) ? '"' : character;
}

/** Turns an index into the folded text back into one into the text itself. Every token folds to one character. */
function unfold(text: string, tokens: RegExp, index: number): number {
  let removed = 0;
  for (const match of text.matchAll(tokens)) {
    if (match.index - removed >= index) break;
    removed += match[0].length - 1;
  }
  return index + removed;
}

/** The length of a quote in characters, not counting padding. */
export function quoteLength(quote: string): number {
  return [...quote.replace(LITERAL, plain).trim()].length;
}

/**
 * Finds the whole of a quote in one text, allowing only for whitespace, escaping and typographic quotes.
 * Returns the text's own wording of it.
 */
export function findQuote(text: string, quote: string): string | undefined {
  // Folding would miss an exact copy that starts or ends inside an escape.
  const exact = quote.trim();
  if (exact !== '' && text.includes(exact)) return exact;
  // `\n` may be a line break that was escaped or two characters of code, in either text, so each is read both ways.
  const readings = (value: string): RegExp[] => (value.includes('\\') ? [LITERAL, UNESCAPED] : [LITERAL]);
  for (const textTokens of readings(text)) {
    const folded = text.replace(textTokens, plain);
    for (const quoteTokens of readings(quote)) {
      const wanted = quote.replace(quoteTokens, plain).trim();
      const start = wanted === '' ? -1 : folded.indexOf(wanted);
      if (start >= 0)
        return text.slice(unfold(text, textTokens, start), unfold(text, textTokens, start + wanted.length));
    }
  }
  return undefined;
}
