import { isDeepStrictEqual } from 'node:util';
import { parseJson } from './reply-text.js';
import { endOfThoughts, isMention, openedThoughts, THINKING_MARKER } from './thinking.js';

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** What an item is about: its session or record, or else its first field. */
function subjectOf(item: unknown): string {
  return JSON.stringify(isObject(item) ? (item.session ?? item.record ?? Object.values(item)[0]) : item);
}

function mergeLists(lists: readonly unknown[][]): unknown[] | undefined {
  // An empty list after a single other one may be a clean session, or may withdraw a draft.
  if (lists.length === 2 && lists[1]?.length === 0) return undefined;
  const bySubject = new Map<string, unknown[]>();
  for (const list of lists) {
    const own = new Map<string, unknown[]>();
    for (const item of list) {
      const subject = subjectOf(item);
      if (!own.get(subject)?.push(item)) own.set(subject, [item]);
    }
    for (const [subject, items] of own) {
      const repeated = new Set(items.map((item) => JSON.stringify(item)));
      if (bySubject.get(subject)?.some((earlier) => !repeated.has(JSON.stringify(earlier)))) return undefined;
      bySubject.set(subject, items);
    }
  }
  return [...bySubject.values()].flat();
}

/**
 * Joins the blocks of one reply where they repeat each other or speak of different things, such as one block for each
 * session or dimension. Undefined if two disagree: nothing tells a draft from a correction or an afterthought.
 */
function mergeAnswers(blocks: readonly unknown[]): unknown {
  if (blocks.every((block) => isDeepStrictEqual(block, blocks[0]))) return blocks[0];
  if (blocks.every(Array.isArray)) return mergeLists(blocks);
  if (!blocks.every(isObject)) return undefined;
  const fields = new Map<string, unknown[]>();
  for (const [key, value] of blocks.flatMap(Object.entries)) {
    if (!fields.get(key)?.push(value)) fields.set(key, [value]);
  }
  const merged = [...fields].map(([key, values]) => [key, mergeAnswers(values)] as const);
  return merged.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(merged);
}

export type Found = { readonly value: unknown } | { readonly problem: string };

interface Candidate {
  readonly text: string;
  /** It has its lines to itself, as an answer does and an example within a sentence does not. */
  readonly alone: boolean;
}

/** Loose enough that an object with unquoted keys is taken whole, and so is not searched for inner ones. */
const JSON_START = String.raw`(?:\[\s{0,200})?\{(?=\s{0,200}(?:["'“/]|\w{1,64}\s?:))`;
const STRING_OR_TRAILING_COMMA = /"[^"\\]*(?:\\.[^"\\]*)*"|,(?=\s*[}\]])/gs;
const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|[[\]{}]/gs;
const SEVERAL = { problem: 'it holds more than one answer' };

/**
 * Finds the answer in a reply that may hold thinking, fences and prose. Only outermost values count, and only those
 * that name one of `fields`, the schema's top-level keys. Several are merged, or the reply has no answer.
 */
export function findJson(reply: string, fields: readonly string[]): Found {
  const isAnswer = (text: string): boolean =>
    fields.length === 0 || text.startsWith('[') || fields.some((field) => text.includes(field));
  const whole = reply.trim();
  const value = parseJson(whole);
  if (value !== undefined) {
    if (!isAnswer(whole)) return { problem: 'it has none of the fields asked for' };
    return repeatsField(whole) ? SEVERAL : { value };
  }

  const all = outermostValues(openedThoughts(whole)?.[1] ?? whole);
  if (!all) return { problem: 'it stops part of the way through' };
  const candidates = all.filter(({ text }) => isAnswer(text));
  const [first] = candidates;
  if (!first) return { problem: whole === '' ? 'it is empty' : 'it holds no JSON answer' };
  const someAlone = candidates.some(({ alone }) => alone);
  if (!someAlone && candidates.some(({ text }) => text !== first.text)) return SEVERAL;

  // Beside an answer, a value within a sentence is an example, unless it lists something that would be lost.
  const blocks = candidates.filter(({ text, alone }) => alone || !someAlone || /\[\s*\{\s*"/.test(text));
  const values = blocks.map(({ text }) => parseJson(text) ?? parseJson(mend(text)));
  if (values.includes(undefined)) return { problem: 'its JSON is malformed' };
  const merged = blocks.some(({ text }) => repeatsField(text)) ? undefined : mergeAnswers(values);
  return merged === undefined ? SEVERAL : { value: merged };
}

/** Undefined if a value or a thinking block is never closed. A marker within a value is part of that value. */
function outermostValues(reply: string): Candidate[] | undefined {
  const next = new RegExp(`${THINKING_MARKER}|${JSON_START}`, 'g');
  let candidates: Candidate[] = [];
  let afterThoughts = 0;
  for (let match = next.exec(reply); match; match = next.exec(reply)) {
    const { index, groups: { opening, closing } = {} } = match;
    if (!opening && !closing) {
      const end = endOfValue(reply, index);
      if (end < 0) return undefined;
      const alone = standsAlone(reply.slice(afterThoughts), index - afterThoughts, end - afterThoughts);
      candidates.push({ text: reply.slice(index, end), alone });
      next.lastIndex = end;
      continue;
    }
    // A marker that an answer follows at once is no mention, wherever it stands.
    const beforeAnswer = closing && /^\s*(?:\{|```)/.test(reply.slice(next.lastIndex, next.lastIndex + 16));
    if (!beforeAnswer && isMention(reply, index, next.lastIndex)) continue;
    if (opening) {
      const end = endOfThoughts(reply, opening, next.lastIndex);
      if (!end) return undefined;
      next.lastIndex = end[1];
    } else {
      // Some chat templates open the block in the prompt, so all that came before was thinking.
      candidates = [];
    }
    afterThoughts = next.lastIndex;
  }
  return candidates;
}

/** Whether an object gives one of its own fields twice. Parsing would keep only the last. */
function repeatsField(json: string): boolean {
  const seen = new Set<string>();
  let depth = 0;
  for (const [token, colon] of json.matchAll(STRING_OR_BRACKET)) {
    if (token.length === 1) depth += '[{'.includes(token) ? 1 : -1;
    else if (colon && depth === 1) {
      const name = token.slice(0, -colon.length);
      if (seen.has(name)) return true;
      seen.add(name);
    }
  }
  return false;
}

function endOfValue(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return index + 1;
  }
  return -1;
}

function standsAlone(text: string, start: number, end: number): boolean {
  const opensLine = start === 0 || /(?:\n|```(?:json)?)[ \t]*$/i.test(text.slice(Math.max(0, start - 16), start));
  return opensLine && /^[ \t]*(?:\r?\n|```|$)/.test(text.slice(end, end + 16));
}

/** Mends the two slips that have only one reading: a raw line break or tab in a string, and a trailing comma. */
function mend(json: string): string {
  return json.replace(STRING_OR_TRAILING_COMMA, (token) =>
    token === ',' ? '' : token.replace(/[\n\r\t]/g, (control) => JSON.stringify(control).slice(1, -1)),
  );
}
