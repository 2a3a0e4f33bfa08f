/** Reports a value to mask. */
export type Report = (kind: string, start: number, end: number) => void;

/**
 * A rule runs only where one of its anchors occurs. To stay linear it either reads a bounded stretch, or returns
 * the end of what it read, and is then not run again before that offset.
 */
export interface Rule {
  readonly kinds: readonly string[];
  /** ASCII literals. They are only a filter: `read` confirms the match. */
  readonly anchors: readonly string[];
  readonly anyCase?: boolean;
  /** For a common anchor, a look at a character or two nearby that spares finding and reading its block. */
  readonly mayMatch?: ((text: string, at: number) => boolean) | undefined;
  /** Set where the letters of an escape would be misread as part of a value. */
  readonly unescapedOnly?: boolean;
  /** `at` is where the anchor starts, and `floor` is what this rule last returned. */
  read(text: string, at: number, report: Report, floor: number): number;
}

/** Markup, such as the frames of a packet. No value runs into it. */
export const TAG = String.raw`<(?:/[a-z][\w-]{0,30}>|[a-z][\w-]{2,30}(?:/?>| [\w-]{1,30}="))`;

/** What a listing or a search sets before a line: its number, or its file and number. */
export const GUTTER = String.raw`(?: {0,8}\d{1,7}[→\t:|-]|[\w./-]{1,120}[:-]\d{1,7}[:-])?`;

/** A sign that a rule must read across blocks. A text that shows one is searched whole. */
export interface Sign {
  readonly anchors: readonly string[];
  readonly anyCase?: boolean;
  /** Sticky, and tried where an anchor starts. */
  readonly pattern: RegExp;
}

/** The code unit at an offset. V8 has so many kinds of string that looking the method up on `text` is slow. */
export function codeAt(text: string, at: number): number {
  return String.prototype.charCodeAt.call(text, at);
}

/** Whether no letter or digit comes just before `at`. */
export function startsWord(text: string, at: number): boolean {
  const code = at > 0 ? codeAt(text, at - 1) : 0;
  return !((code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122));
}

/** Runs a sticky pattern at one offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Whether a sticky pattern matches at one offset. */
export function holdsAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** Where a sticky pattern that starts at `at` ends, or `at` if it does not match. */
export function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** Where the group of a sticky look-behind starts, when it ends at `at`. */
export function startOf(behind: RegExp, text: string, at: number): number {
  return at - (matchAt(behind, text, at)?.[1]?.length ?? 0);
}

/** Up to `length` characters before `at`. */
export function before(text: string, at: number, length: number): string {
  return text.slice(Math.max(0, at - length), at);
}
