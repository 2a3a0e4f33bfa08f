/** Matches one marker. It has no flags, so it keeps no state: use `new RegExp(MASK_PATTERN, 'g')` to find them all. */
export const MASK_PATTERN = /\[(?:USER|EMAIL|REDACTED:[a-z0-9-]{1,40})\]/;

/** Whether the text holds a marker. */
export function hasMask(text: string): boolean {
  return MASK_PATTERN.test(text);
}

/** The marker that stands for a value of this kind. */
export function markerFor(kind: string): string {
  if (kind === 'user') return '[USER]';
  return kind === 'email' ? '[EMAIL]' : `[REDACTED:${kind}]`;
}
