import { hasMask } from '@touchstone/redact';
import { termOverlap, termsOf } from '../derive/same-rule.js';

const MAX_LENGTH = 300;
/** Claude Code loads the file that follows an at sign, unless it stands in a code span. */
const IMPORT = /(?<![\p{L}\p{N}])@/u;

/** A model's sentence as one inert line of Markdown: no import, no hidden text, no block of its own. */
export function ruleLine(text: string): string {
  const line = text
    .replace(/\s+/g, ' ')
    .replace(/\p{C}|<!--+|--+>/gu, '')
    .replace(/^(?:[\s#>*+~-]|`{3,})+/, '')
    .replace(/<(?=!)/g, '< ')
    .trim();
  if (!IMPORT.test(line)) return line;
  // With the sentence's own markup gone, nothing can close these spans early or hide their start.
  return line.replace(/[`\\<>[\]]/g, '').replace(/\S*@\S*?(?=[.,;:]?(?: |$))/g, '`$&`');
}

/** Of the rules that the judge wrote for a problem's findings, the short one that is most like the others. */
export function chooseRule(rules: readonly string[]): string | undefined {
  const lines = rules.map(ruleLine).filter((line) => /\p{L}/u.test(line) && line.length <= MAX_LENGTH);
  const sample = lines.slice(0, 30).map((line) => ({ line, terms: termsOf(line) }));
  const likeness = (terms: ReadonlySet<string>): number =>
    sample.reduce((sum, other) => sum + termOverlap(terms, other.terms), 0);
  return sample
    .map(({ line, terms }) => ({ line, masked: Number(hasMask(line)), likeness: likeness(terms) }))
    .sort((a, b) => a.masked - b.masked || b.likeness - a.likeness || a.line.length - b.line.length)[0]?.line;
}
