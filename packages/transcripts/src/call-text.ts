import type { Redacted } from '@touchstone/redact';
import type { CallEvent } from './events.js';

export type Redact = (text: string) => Redacted;

/** What a tool call does, in terms that hold for any agent. */
export type CallText = Pick<CallEvent, 'action' | 'subject' | 'detail'>;

const MAX_DEPTH = 16;

/** Arguments as `name: value` lines. Not as JSON, whose escapes could hide a secret from the redactor. */
export function argumentLines(value: unknown, name = '', depth = 0): string[] {
  if (typeof value !== 'object' || value === null) return [`${name}: ${String(value)}`];
  if (depth >= MAX_DEPTH) return [`${name}: (nested too deeply to show)`];
  return Object.entries(value).flatMap(([key, inner]) =>
    argumentLines(inner, name ? `${name}.${key}` : key, depth + 1),
  );
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/**
 * An edit as `-` and `+` lines. Each side is redacted whole first: dropping shared lines and adding signs would
 * disguise a private key.
 */
export function changedLines(oldText: string, newText: string, redact: Redact): string[] {
  const before = linesOf(redact(oldText));
  const after = linesOf(redact(newText));
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const signed = (sign: string, lines: string[]): string[] =>
    lines.slice(head, lines.length - tail).map((line) => sign + line);
  return [...signed('-', before), ...signed('+', after)];
}
