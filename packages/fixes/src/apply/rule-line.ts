import { hasMask } from '@touchstone/redact';
import { termOverlap, termsOf } from '../derive/same-rule.js';
import { BREAK, CODE_SPAN, ITEM } from './outline.js';

const MAX_LENGTH = 300;
/** Characters that show nothing, but for the joiners and selectors that some scripts and emoji are spelt with. */
const UNSEEN = /(?!(?<=[^\p{ASCII}\p{C}\p{DI}])(?:\u200C|\u200D|\uFE0F))[\p{C}\p{DI}]/gu;
/** A comment, a tag, or a word that would be an import, a tag or the start of a block. */
const LIVE =
  /<!--.*?-->|[^\s(]*<[a-z/][^<>]*>\S*?(?=[.,;:)]*(?: |$))|\S*(?:(?<![\p{L}\p{N}])@|<[a-z/!?])\S*?(?=[.,;:]?(?: |$))/giu;
/** In a list, Claude Code looks for imports inside code spans too. A package's name leads to no file. */
const PATH_IN_CODE = /(?<= )@(?![\w-]+(?:\/[\w*-]+)?(?:@[\w.^~-]+)?[ `])[^ `]+/g;

function inertProse(prose: string, isRisky: boolean): string {
  return (isRisky ? prose.replace(/\\*`/g, '') : prose.replace(/\\*`/g, '\\`'))
    .replace(/\](?=\((?![\w./#:?=&%-]*\))|:)/g, ']\\')
    .replace(/!(?=\[)|(?<=\[\s?\])(?=\()/g, '$&\\')
    .replace(LIVE, '`$&`');
}

/** A model's sentence as one inert line of Markdown: no import, no hidden text, no block of its own. */
export function ruleLine(text: string): string {
  const line = text
    .replace(/\s+/g, ' ')
    .replace(UNSEEN, '')
    .trim()
    .replace(/^(?:(?:[-*+]|\d+[.)]|#{1,6}|>+) +)+/, '')
    .replace(/^(?:>|~~~)[^\s`]*/, '`$&`');
  const isRisky = /[@<]/.test(line);
  const parts: string[] = [];
  let done = 0;
  for (const { 0: span, index } of line.matchAll(CODE_SPAN)) {
    parts.push(inertProse(line.slice(done, index), isRisky), span);
    done = index + span.length;
  }
  parts.push(inertProse(line.slice(done), isRisky));
  return (
    parts
      .reduce((all, part) => all + (all.endsWith('`') && part.startsWith('`') ? ' ' : '') + part)
      // A backslash or an address just before a span would swallow its opening mark.
      .replace(CODE_SPAN, (span, _, at: number, all: string) => {
        const gap = /\\$|(?::\/\/|www\.)\S*$/i.test(all.slice(0, at).replace(CODE_SPAN, ' ')) ? ' ' : '';
        return gap + span.replace(PATH_IN_CODE, '"$&"');
      })
      .replace(/^\\ (?=`)/, '')
      .trim()
  );
}

/** One point of an instruction. `marker` is set where it belongs under the point before it. */
export interface Point {
  readonly text: string;
  readonly marker?: string;
}

/** A model's few lines as inert points. Wrapped lines are joined, and the lines of a code block become code spans. */
export function rulePoints(text: string): Point[] {
  const points: { text: string; marker?: string }[] = [];
  let [isFenced, isApart, hasLead] = [false, true, false];
  for (const line of text.trim().split(/\r\n?|\n/)) {
    const [, indent, marker] = ITEM.exec(line) ?? [];
    const last = points.at(-1);
    if (/^\s*(?:`{3,}|~{3,})[\w-]*\s*$/.test(line)) isFenced = !isFenced;
    else if (line.trim() === '' || BREAK.test(line)) isApart = true;
    else {
      if (isFenced) {
        const code = line.includes('`') ? `\`\` ${line.trim()} \`\`` : `\`${line.trim()}\``;
        points.push({ text: code, marker: last && '-' });
      } else if (marker) points.push({ text: line, marker: last && (indent || hasLead) ? marker : undefined });
      else if (last && !isApart) last.text += ` ${line}`;
      else {
        points.push({ text: line });
        hasLead = true;
      }
      isApart = isFenced;
    }
  }
  return points
    .map((point) => ({ ...point, text: ruleLine(point.text) }))
    .filter((point) => /[\p{L}\p{N}]/u.test(point.text));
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
