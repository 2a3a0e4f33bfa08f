import type { Span } from '../masking/markers.js';
import { codeAt, holdsAt, type Report, type Rule } from '../rules/rule.js';
import { buildAutomaton, type CodeRange } from './automaton.js';
import { ESCAPE_RANGES, ESCAPE_STARTS, isEscapeAt } from './escapes.js';
import { createLiteralSearch, type LiteralSearch } from './literal-search.js';

/** A range of text: a line, with the lines that continue it. Only a rule with a `Sign` reaches beyond its block. */
export interface Block {
  readonly start: number;
  readonly end: number;
}

// A marker fits neither pattern, so masking can split a block and never joins two.
const RUNS_ON =
  /(?<=(?:[:=|>\\]|[|>][+-]|\[[\d;]{0,8}m|(?:A[KS]IA[A-Z\d]{16}|(?:AC|SK)[\da-f]{32})["']?,?)[ \t\r]{0,8})\n|\n(?=([ \t\d→+"'\\]{0,60}))\1(?:[Vv]alue|password|[Pp]ermissions|(?:type|description|sensitive|nullable|default) {1,12}=)/y;

/** The block that holds the character at `at`. */
function blockAround(text: string, at: number): Block {
  let start = at;
  do start = start === 0 ? -1 : String.prototype.lastIndexOf.call(text, '\n', start - 1);
  while (start >= 0 && holdsAt(RUNS_ON, text, start));
  let end = at - 1;
  do end = String.prototype.indexOf.call(text, '\n', end + 1);
  while (end >= 0 && holdsAt(RUNS_ON, text, end));
  return { start: start + 1, end: end < 0 ? text.length : end + 1 };
}

/** Rules come in many shapes, which are slow to read from, so what each hit needs is copied here. */
interface Anchor {
  readonly literal: string;
  readonly anyCase: boolean;
  readonly mayMatch: Rule['mayMatch'];
  readonly read: Rule['read'];
  readonly rule: Rule;
  readonly rank: number;
}

/** A block in which the rules found something, or which they must see without its escapes too. */
interface ScannedBlock extends Block {
  readonly text: string;
  /** Counted from the start of the block. Undefined if it holds an escape. */
  readonly spans: Span[] | undefined;
}

/** Runs each rule where one of its anchors occurs. Other text costs one step a character, however many rules there are. */
interface Scanner {
  /** Reads one view of a text. `unescaped` says that no layer of escaping is left to take off. */
  whole(text: string, unescaped: boolean): Span[];
  /** Reads each block of a text as if it stood alone. */
  blocks(text: string): { readonly blocks: readonly ScannedBlock[]; readonly isWellFormed: boolean };
}

/** The rules' way through one text. */
class Reading implements ScannedBlock {
  spans: Span[] | undefined = [];
  #floors: Map<Rule, number> | undefined;
  #rank = 0;

  constructor(
    readonly text: string,
    readonly start = 0,
    readonly end = text.length,
  ) {}

  readonly #report: Report = (kind, start, end) => this.spans?.push({ start, end, kind, rank: this.#rank });

  read({ rule, rank, read }: Anchor, at: number): void {
    const floor = this.#floors?.get(rule) ?? 0;
    if (at < floor) return;
    this.#rank = rank;
    const next = read(this.text, at, this.#report, floor);
    if (next <= at) return;
    this.#floors ??= new Map();
    this.#floors.set(rule, next);
  }
}

/** The search ignores case and surroundings, which a rule may ask for. */
function counts({ literal, anyCase, mayMatch }: Anchor, text: string, at: number): boolean {
  for (let index = 0; !anyCase && index < literal.length; index++) {
    if (codeAt(text, at + index) !== literal.charCodeAt(index)) return false;
  }
  return mayMatch?.(text, at) ?? true;
}

/** These are looked for on the way, since on Node 20 `isWellFormed` takes half as long as the whole search. */
const SURROGATES: CodeRange = [0xd800, 0xdfff];

function isLoneSurrogate(text: string, at: number): boolean {
  const code = text.codePointAt(at) ?? 0;
  return code >= SURROGATES[0] && code <= SURROGATES[1] && (text.codePointAt(at - 1) ?? 0) <= 0xffff;
}

/** Redactors differ in the names that they know, and not in their anchors. */
const searches = new Map<string, LiteralSearch>();

function searchFor(anchors: readonly Anchor[]): LiteralSearch {
  const literals = [...anchors.map(({ literal }) => literal), ...ESCAPE_STARTS];
  const key = literals.join('\n');
  const search = searches.get(key) ?? createLiteralSearch(buildAutomaton(literals, [...ESCAPE_RANGES, SURROGATES]));
  searches.set(key, search);
  return search;
}

/** Makes the scanner for rules in their order of precedence. */
export function createScanner(rules: readonly Rule[]): Scanner {
  const anchors = rules.flatMap((rule, rank) => {
    const { anyCase = false, mayMatch, read } = rule;
    return rule.anchors.map((literal): Anchor => ({ literal, anyCase, mayMatch, read, rule, rank }));
  });
  const search = searchFor(anchors);

  return {
    whole(text, unescaped) {
      const reading = new Reading(text);
      search(text, (index, end) => {
        const anchor = anchors[index];
        if (!anchor || (anchor.rule.unescapedOnly && !unescaped)) return;
        const at = end - anchor.literal.length;
        if (counts(anchor, text, at)) reading.read(anchor, at);
      });
      return reading.spans ?? [];
    },

    blocks(text) {
      const blocks: Reading[] = [];
      let block: Reading | undefined;
      let isWellFormed = true;
      search(text, (index, end) => {
        const anchor = anchors[index];
        if (!anchor && isLoneSurrogate(text, end - 1)) isWellFormed = false;
        if (block && !block.spans && end <= block.end) return;
        const at = end - (anchor?.literal.length ?? 1);
        if (!(anchor ? counts(anchor, text, at) : isEscapeAt(text, at))) return;
        if (!block || at >= block.end) {
          if (block?.spans?.length === 0) blocks.pop();
          const around = blockAround(text, at);
          block = new Reading(text.slice(around.start, around.end), around.start, around.end);
          blocks.push(block);
        }
        if (anchor) block.read(anchor, at - block.start);
        else block.spans = undefined;
      });
      if (block?.spans?.length === 0) blocks.pop();
      return { blocks, isWellFormed };
    },
  };
}
