import type { Piece } from '@touchstone/redact';

const TAGS = [
  'scale',
  'tests',
  'green_flags',
  'red_flags',
  'prompt',
  'answer',
  'dimensions',
  'knock_out',
  'totals',
  'verdicts',
] as const;

// An invisible character inside a name, or a bracket of another width, still reads as the tag to a model.
const NAMES = TAGS.map((name) => [...name].join('\\p{Cf}*')).join('|');
const FORGED_TAG = new RegExp(`[<\\uFF1C\\uFE64](?=[\\s\\p{Cf}/\\uFF0F]*(?:${NAMES})(?![\\w-]))`, 'giu');

/** A part of a message: text between tags that it cannot close or imitate. Empty text gives no part. */
export function section(tag: (typeof TAGS)[number], text: string): Piece[] {
  if (text === '') return [];
  return [
    { text: `<${tag}>\n`, frame: true },
    { text: text.replace(FORGED_TAG, '&lt;') },
    { text: `\n</${tag}>\n`, frame: true },
  ];
}

export function oneLine(text: string): string {
  return text.replace(/[\s\u0085]+/g, ' ').trim();
}

/** The first `length` code points. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : [...text.slice(0, length * 2)].slice(0, length).join('');
}
