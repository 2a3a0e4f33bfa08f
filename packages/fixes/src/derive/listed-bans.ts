import type { Instructions } from './same-rule.js';

const ITEM = /^\s*(?:[-*+]|\d+[.)])\s+/;
const FORBIDDING =
  /\b(?:never|do not|don['’]?ts?|must not|forbidden|banned|prohibited|not allowed|off.limits|avoid)\b/i;
/** Such a list also holds what is wanted, or binds only at times. */
const MIXED = /\b(?:and|always|forget|skip|without|unless|until|before|if|when)\b|[&/]/i;

/** Each line of a text, and the same as a ban of its own if it is an item under "Never do these" or the like. */
function linesOf(text: string): { line: string; ban?: string }[] {
  let forbidding = false;
  return text.split(/\r?\n/).map((line) => {
    if (ITEM.test(line)) {
      const item = line.replace(ITEM, '');
      return { line, ban: forbidding && !FORBIDDING.test(item) ? `Never ${item}` : undefined };
    }
    if (/^\S/.test(line)) forbidding = /^#|[:*]\s*$/.test(line) && FORBIDDING.test(line) && !MIXED.test(line);
    return { line };
  });
}

/** A quoted rule, with the ban spelt out that it has from the heading of its list, in the quote or in its file. */
export function asListed(quote: string, instructions: readonly Instructions[]): string {
  const listed = instructions.flatMap(({ text }) => linesOf(text));
  const bare = (line: string): string => line.replace(ITEM, '').replaceAll('`', '').trim();
  const inFile = (line: string): string | undefined =>
    bare(line) ? listed.find((one) => one.ban && bare(one.line).startsWith(bare(line)))?.ban : undefined;
  return linesOf(quote)
    .map(({ line, ban }) => ban ?? inFile(line) ?? line)
    .join('\n');
}
