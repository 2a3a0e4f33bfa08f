import { type Redacted, type Redactor, userNamesIn } from '@touchstone/redact';
import type { CallEvent } from '../events.js';
import type { LogInfo } from '../types.js';
import { isObject, type JsonObject } from './json.js';

export type Redact = (text: string) => Redacted;

/** What a tool call does, in terms that hold for any agent. */
export type CallText = Pick<CallEvent, 'action' | 'subject' | 'detail'>;

const MAX_DEPTH = 16;

function addLines(lines: string[], value: unknown, name: string, depth: number): void {
  if (typeof value !== 'object' || value === null) lines.push(`${name}: ${String(value)}`);
  else if (depth >= MAX_DEPTH) lines.push(`${name}: (nested too deeply to show)`);
  else {
    for (const key of Object.keys(value))
      addLines(lines, (value as JsonObject)[key], name ? `${name}.${key}` : key, depth + 1);
  }
}

/** Arguments as `name: value` lines. Not as JSON, whose escapes could hide a secret from the redactor. */
export function argumentLines(input: unknown, except?: string): string[] {
  const lines: string[] = [];
  if (except === undefined || !isObject(input)) addLines(lines, input, '', 0);
  else for (const key of Object.keys(input)) if (key !== except) addLines(lines, input[key], key, 1);
  return lines;
}

function linesOf(text: string): string[] {
  const lines = text.includes('\r') ? text.split(/\r?\n/) : text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/**
 * An edit as its `-` lines and its `+` lines, where it has any. Each side is redacted whole first: dropping shared lines and adding signs would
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
    head + tail < lines.length ? [sign + lines.slice(head, lines.length - tail).join(`\n${sign}`)] : [];
  return signed('-', before).concat(signed('+', after));
}

/** A log may come from another account, whose name only its working directory spells out. */
export function knowingOwner(redactor: Redactor, { cwd }: LogInfo): Redactor {
  const names = userNamesIn(cwd);
  return { ...redactor, redact: (text, tally) => redactor.redact(text, tally, names) };
}
