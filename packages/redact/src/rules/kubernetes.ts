import { Buffer } from 'node:buffer';
import { endOf, GUTTER, holdsAt, matchAt, type Rule, type Sign, TAG } from './rule.js';
import { isStandIn } from './stand-ins.js';
import { readValue } from './value.js';

/** The values of one `data` or `stringData` mapping, and where it ends. */
interface Mapping {
  readonly values: [start: number, end: number][];
  readonly end: number;
}

const FIELD = /(?:(?<=\bstring)Data|(?<![\w.-])data)["']?:[ \t]{0,8}/y;
const INDENT_BEFORE = new RegExp(String.raw`(?<=(?:^|\n)${GUTTER}([ +-]{0,80})(?:string)?)`, 'y');
/** The marks of a diff count as indentation. */
const NEXT_LINE = new RegExp(String.raw`[^\n]*\n${GUTTER}([ +-]{0,80})`, 'y');
const REST_OF_LINE = /[^\n]*/y;
const NO_ENTRY = /[#\r\n]|\{\{/y;
const KEY = /["']?[\w.-]{1,253}["']?:[ \t]{1,40}/y;
const BLOCK_SCALAR = /[|>][\d+-]{0,2}[ \t]{0,8}\r?\n/y;
/** A quote with no partner ends the string that holds the whole manifest. */
const PLAIN_END = new RegExp(String.raw`[\r\n]| #|${TAG}|(?<!["'][^\n]{0,200})["'](?:[,)\]}]|$)|$`, 'g');

function plainEnd(text: string, start: number): number {
  PLAIN_END.lastIndex = start;
  return PLAIN_END.exec(text)?.index ?? start;
}

function readYaml(text: string, at: number, depth: number): Mapping {
  const values: Mapping['values'] = [];
  let end = endOf(REST_OF_LINE, text, at);
  let scalarDepth = Number.POSITIVE_INFINITY;
  for (let line = matchAt(NEXT_LINE, text, end); line; line = matchAt(NEXT_LINE, text, end)) {
    const start = end + line[0].length;
    const indent = line[1]?.length ?? 0;
    if (indent > scalarDepth) {
      end = plainEnd(text, start);
      values.push([start, end]);
    } else if (holdsAt(NO_ENTRY, text, start)) {
      end = start;
    } else {
      const from = endOf(KEY, text, start);
      if (indent <= depth || from === start) break;
      const isBlock = holdsAt(BLOCK_SCALAR, text, from);
      scalarDepth = isBlock ? indent : Number.POSITIVE_INFINITY;
      const value = readValue(text, from);
      end = value.quoted ? value.end() : plainEnd(text, from);
      if (!isBlock) values.push([value.start, end]);
    }
  }
  return { values, end };
}

const MEMBER = /[{,][\s\d→+]{0,100}?["']?[\w.-]{1,253}["']?: {0,8}(?=["'])/y;

function readJson(text: string, at: number): Mapping {
  const values: Mapping['values'] = [];
  let end = at;
  for (let from = endOf(MEMBER, text, end); from > end; from = endOf(MEMBER, text, end)) {
    const value = readValue(text, from);
    if (!value.quoted) break;
    end = value.end() + 1;
    values.push([value.start, end - 1]);
  }
  return { values, end };
}

const BETWEEN = String.raw`[\s\d→+},"']{1,120}`;
/** `kubectl` sorts its fields, so the kind follows the data. */
const KIND_AFTER = new RegExp(
  String.raw`${BETWEEN}(?:(?:immutable"?: ?\w{4,5}|metadata:\r?(?:\n [^\n]{1,300}(?=\n)){1,20})${BETWEEN})?(?:kind["']?: ?["']?(\w{1,40})|type["']?: ?["']?(?:Opaque|kubernetes\.io/))`,
  'y',
);
const KIND_OR_BORDER = new RegExp(
  String.raw`\bkind["']?: {0,8}["']?(Secret|ConfigMap)\b|\b(type["']?: ["']?Opaque|patch secret)\b|---\r?\n|\x60{3}|${TAG}`,
  'g',
);
const LOOK_BACK = 4000;

function isInSecret(text: string, from: number, at: number, end: number): boolean {
  const after = matchAt(KIND_AFTER, text, end);
  if (after) return (after[1] ?? 'Secret') === 'Secret';
  const last = [...text.slice(Math.max(from, at - LOOK_BACK), at).matchAll(KIND_OR_BORDER)].at(-1);
  return last?.[1] === 'Secret' || last?.[2] !== undefined;
}

function isTextInBase64(value: string): boolean {
  if (value.length < 8 || value.length % 4 !== 0 || !/^[A-Za-z\d+/]+={0,2}$/.test(value)) return false;
  return /^[ -~\r\n]+$/.test(Buffer.from(value, 'base64').toString('latin1'));
}

/** Every value of a Kubernetes Secret, whatever its name. In an excerpt without the kind, those that are text in base64. */
export const KUBERNETES_RULE: Rule = {
  kinds: ['secret'],
  anchors: ['data:', 'data":', "data':"],
  anyCase: true,
  read(text, at, report, floor) {
    const start = endOf(FIELD, text, at);
    if (start === at || !/[{#\r\n]/.test(text.charAt(start))) return at;
    const { values, end } =
      text[start] === '{'
        ? readJson(text, start)
        : readYaml(text, start, matchAt(INDENT_BEFORE, text, at)?.[1]?.length ?? 0);
    const isSecret = values.length > 0 && (text[at] === 'D' || isInSecret(text, floor, at, end));
    for (const [from, to] of values) {
      const sample = text.slice(from, Math.min(to, from + 100));
      if (isSecret ? !isStandIn(sample) : isTextInBase64(sample)) report('secret', from, to);
    }
    return end;
  },
};

/** A Secret's kind or type, or data whose first value may be in base64. */
export const KUBERNETES_SIGN: Sign = {
  anchors: ['Secret', 'Opaque', 'stringData', 'data:'],
  pattern: new RegExp(
    String.raw`(?<=\b(?:kind|type)["']?: {0,8}["']?)(?:Secret|Opaque)\b|stringData["']?:|\bdata:\r?\n${GUTTER}[ +-]{1,80}[\w.-]{1,253}: ["']?[A-Za-z\d+/]{6}`,
    'y',
  ),
};
