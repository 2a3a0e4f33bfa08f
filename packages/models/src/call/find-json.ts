import { parseJson } from '../parse-json.js';

export type Found = { readonly value: unknown } | { readonly problem: string };

interface Candidate {
  readonly text: string;
  /** It has its lines to itself, as an answer does and an example within a sentence does not. */
  readonly alone: boolean;
}

const THINKING_TAG = '<(/?)(think|thinking|thought|reasoning)>';
/** Loose enough that an object with unquoted keys is taken whole, and so is not searched for inner ones. */
const JSON_START = String.raw`(?:\[\s{0,200})?\{(?=\s{0,200}(?:["'“/]|\w{1,64}\s?:))`;
const STRING_OR_TRAILING_COMMA = /"[^"\\]*(?:\\.[^"\\]*)*"|,(?=\s*[}\]])/gs;

/**
 * Finds the answer in a reply that may hold thinking, fences and prose. Only outermost values count, and only those
 * that name one of `fields`, the schema's top-level keys.
 */
export function findJson(reply: string, fields: readonly string[]): Found {
  const isAnswer = (text: string): boolean =>
    fields.length === 0 || text.startsWith('[') || fields.some((field) => text.includes(field));
  const whole = reply.trim();
  const value = parseJson(whole);
  if (value !== undefined) return isAnswer(whole) ? { value } : { problem: 'it has none of the fields asked for' };

  const all = outermostValues(whole);
  if (!all) return { problem: 'it stops part of the way through' };
  const candidates = all.filter(({ text }) => isAnswer(text));
  const chosen = candidates.findLast(({ alone }) => alone) ?? candidates[0];
  if (!chosen) return { problem: whole === '' ? 'it is empty' : 'it holds no JSON answer' };
  if (!chosen.alone && candidates.some(({ text }) => text !== chosen.text)) {
    return { problem: 'it holds more than one answer' };
  }
  const mended = parseJson(chosen.text) ?? parseJson(mend(chosen.text));
  return mended === undefined ? { problem: 'its JSON is malformed' } : { value: mended };
}

/** Undefined if a value or a thinking block is never closed. */
function outermostValues(reply: string): Candidate[] | undefined {
  const opening = new RegExp(`${THINKING_TAG}|${JSON_START}`, 'g');
  let candidates: Candidate[] = [];
  for (let match = opening.exec(reply); match; match = opening.exec(reply)) {
    const [, closing, tag] = match;
    if (closing) {
      // Some chat templates open the block in the prompt, so all that came before was thinking.
      candidates = [];
      continue;
    }
    const end = tag ? reply.indexOf(`</${tag}>`, match.index) : endOfValue(reply, match.index);
    if (end < 0) return undefined;
    opening.lastIndex = tag ? end + `</${tag}>`.length : end;
    if (!tag) candidates.push({ text: reply.slice(match.index, end), alone: standsAlone(reply, match.index, end) });
  }
  return candidates;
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
  const opensLine = start === 0 || /(?:\n|```(?:json)? ?)$/i.test(text.slice(Math.max(0, start - 8), start));
  return opensLine && /^[ \t]*(?:\r?\n|```|$)/.test(text.slice(end, end + 16));
}

/** Mends the two slips that have only one reading: a raw line break or tab in a string, and a trailing comma. */
function mend(json: string): string {
  return json.replace(STRING_OR_TRAILING_COMMA, (token) =>
    token === ',' ? '' : token.replace(/[\n\r\t]/g, (control) => JSON.stringify(control).slice(1, -1)),
  );
}
