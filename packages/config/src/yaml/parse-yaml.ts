import { InputError } from '@touchstone/host';
import {
  type Document,
  type ErrorCode,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  visit,
  type YAMLMap,
} from 'yaml';

const MAX_LISTED = 50;
const WORD = '(?:[a-zA-Z][a-z]{0,13}(?:[A-Z][a-z]{2,13}){0,3}|[A-Z]{2,12})\\d?';
const PLAIN_WORDS = new RegExp(`^(?=.{1,32}$)${WORD}(?:[ _.-]${WORD}){0,3}$`);

/** One thing wrong in a file. */
export interface Mistake {
  readonly line: number;
  readonly text: string;
}

/** Names a field, as in `redact.patterns[0]`. A name that is not plain words may be a pasted key, and is hidden. */
export function nameField(path: readonly PropertyKey[]): string {
  const steps = path.map((step) => {
    if (typeof step === 'number') return `[${step}]`;
    return PLAIN_WORDS.test(String(step)) ? `.${String(step)}` : '.(name hidden)';
  });
  return steps.join('').replace(/^\./, '') || 'the top level';
}

export function describeMistake(file: string, { line, text }: Mistake): string {
  return `${file}:${line}: ${text.replace(/[^.?]$/, '$&.')}`;
}

/** One error that lists a file's mistakes in order, one a line. */
export function mistakesError(file: string, mistakes: readonly Mistake[]): InputError {
  const sorted = mistakes.toSorted((a, b) => a.line - b.line);
  const lines = sorted.slice(0, MAX_LISTED).map((mistake) => describeMistake(file, mistake));
  if (sorted.length > MAX_LISTED) lines.push(`${file} has ${sorted.length - MAX_LISTED} more mistakes.`);
  return new InputError(lines.join('\n'));
}

const MAX_ALIASES = 1000;
const TABS = 'YAML does not allow tabs for indentation; use spaces';
const GENERAL = 'this is not valid YAML; check the indentation, the quotes, and that a space follows each colon';
const NESTED = 'the nesting is too deep; flatten it';
// The parser's own messages quote the source, which may hold a key.
const SYNTAX: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: TABS,
  BAD_INDENT: 'the indentation is uneven or a bracket is not closed; line up entries of the same level',
  BAD_DQ_ESCAPE: 'a backslash in double quotes starts an escape; put paths and regular expressions in single quotes',
  BAD_SCALAR_START: 'a value starts with a character that YAML reserves; put it in single quotes',
  BLOCK_AS_IMPLICIT_KEY: 'a value holds ": " or the next line is indented too far; quote the value or mend the indent',
  MISSING_CHAR: 'a quote, bracket, comma, dash or ": " is missing; add it',
  MULTIPLE_DOCS: 'a second YAML document starts here; remove the "---" line',
  TAG_RESOLVE_FAILED: 'a value starts with "!", which YAML reads as a tag; put it in single quotes',
  RESOURCE_EXHAUSTION: NESTED,
};

/** A YAML file's data, with the way back to its source. */
export interface ParsedYaml {
  readonly data: unknown;
  /** The line of a field, or of its nearest parent that is in the file. */
  lineOf(path: readonly PropertyKey[]): number;
  /** A scalar as it was typed: `1.10`, where the data holds 1.1. */
  sourceOf(path: readonly PropertyKey[]): string | undefined;
}

type Report = (offset: number | undefined, text: string) => void;

// The parser's own check for repeated keys takes quadratic time, and its alias errors have no position.
function checkStructure(document: Document, report: Report, tolerate?: Report): void {
  const anchors = new Map<string, Node>();
  let aliases = 0;
  visit(document, {
    Node(_key, node, parents): void {
      const at = node.range?.[0];
      if (isAlias(node)) {
        const target = anchors.get(node.source);
        if (!target) report(at, 'a value starts with "*" but names no anchor; put it in single quotes');
        else if (parents.includes(target)) report(at, 'an alias refers to its own parent; write the value out');
        if (++aliases === MAX_ALIASES + 1) report(at, `there are over ${MAX_ALIASES} aliases; write the values out`);
      } else if (node.anchor) anchors.set(node.anchor, node);
      if (!isMap(node)) return;
      const seen = new Set<unknown>();
      for (const key of node.items.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(key.value)) {
          const advice = tolerate ? 'the last one counts' : 'keep one';
          (tolerate ?? report)(key.range?.[0], `${nameField([String(key.value)])} is given twice; ${advice}`);
        }
        seen.add(key.value);
      }
    },
  });
}

// Indexed, so that a file with thousands of mistakes is still refused quickly.
const pairsByKey = new WeakMap<YAMLMap, Map<string, Pair>>();

function pairOf(map: YAMLMap, key: PropertyKey): Pair | undefined {
  const pairs = pairsByKey.get(map) ?? new Map(map.items.map((pair) => [String(pair.key), pair]));
  pairsByKey.set(map, pairs);
  return pairs.get(String(key));
}

/** The likely cause of a syntax error, where the line was pasted from a web page or a chat. */
function pasteSlip(line = ''): string | undefined {
  if (/^\s*```/.test(line)) return 'this line is a Markdown code fence; remove it';
  return line.includes('\u00a0') ? 'this line holds a non-breaking space; type an ordinary space' : undefined;
}

function locate(document: Document, path: readonly PropertyKey[]): { offset: number; node?: unknown } {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? pairOf(node, step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const anchor = pair?.key ?? node;
    if (!isNode(anchor)) return { offset };
    offset = anchor.range?.[0] ?? offset;
  }
  return { offset, node: isAlias(node) ? node.resolve(document) : node };
}

/** Parses YAML text, or throws an error that names `file` and the lines at fault. `warn` allows repeated keys. */
export function parseYaml(text: string, file: string, warn?: (mistake: Mistake) => void): ParsedYaml {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const mistakes: Mistake[] = [];
  const report: Report = (offset, reason) => mistakes.push({ line: lineAt(offset), text: reason });
  try {
    const options = { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'error' } as const;
    const document = parseDocument(text, options);
    // One slip derails the parser for the lines after it, so only the first is worth reporting.
    const slip = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (slip) report(slip.pos[0], pasteSlip(text.split('\n')[lineAt(slip.pos[0]) - 1]) ?? SYNTAX[slip.code] ?? GENERAL);
    else checkStructure(document, report, warn && ((offset, reason) => warn({ line: lineAt(offset), text: reason })));
    if (mistakes.length > 0) throw mistakesError(file, mistakes);
    return {
      data: document.toJS({ maxAliasCount: MAX_ALIASES + 1 }),
      lineOf: (path) => lineAt(locate(document, path).offset),
      sourceOf(path): string | undefined {
        const { node } = locate(document, path);
        return isScalar(node) ? node.source : undefined;
      },
    };
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (error instanceof RangeError) throw new InputError(`${file}: ${NESTED}.`);
    const reason = error instanceof ReferenceError ? 'its aliases expand too far' : 'a "<<" merge or tag is not valid';
    throw new InputError(`${file}: ${reason}; write the values out.`);
  }
}
