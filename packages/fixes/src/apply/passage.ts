import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { ProjectFiles } from './project-files.js';

/** Text that a fix wrote, known without its words. `was` is the passage that it replaced, if any. */
export const passageAddition = z.object({
  file: z.string(),
  passage: z.object({ hash: z.string(), length: z.number(), sum: z.number(), was: z.string().optional() }),
  /** Where it was written, and how often the file had the same words elsewhere. */
  at: z.number(),
  twins: z.number().optional(),
});
export type PassageAddition = z.output<typeof passageAddition>;

export interface Span {
  readonly from: number;
  readonly to: number;
}

export const squeeze = (text: string): string => text.replace(/\s+/g, '');

export function markOf(text: string): PassageAddition['passage'] {
  const bare = squeeze(text);
  const sum = bare.split('').reduce((total, char) => total + char.charCodeAt(0), 0);
  return { hash: createHash('sha256').update(bare).digest('hex').slice(0, 16), length: bare.length, sum };
}

/** Every place where a marked passage stands, however it is now spaced. A running sum spares most of the hashing. */
export function spansOf(text: string, { hash, length, sum }: PassageAddition['passage']): Span[] {
  const bare = squeeze(text);
  const offsets = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  const spans: Span[] = [];
  for (let end = 0, running = 0; length > 0 && end < bare.length; end++) {
    const start = end + 1 - length;
    running += bare.charCodeAt(end) - (start > 0 ? bare.charCodeAt(start - 1) : 0);
    if (start >= 0 && running === sum && markOf(bare.slice(start, end + 1)).hash === hash)
      spans.push({ from: offsets[start] as number, to: (offsets[end] as number) + 1 });
  }
  return spans;
}

/** The whole lines that a span touches, with the last one's line end. A byte order mark is no part of them. */
export function linesAround(text: string, { from, to }: Span): Span {
  const start = text.lastIndexOf('\n', from) + 1;
  return { from: start + Number(text[start] === '\uFEFF'), to: text.indexOf('\n', to) + 1 || text.length };
}

/** Where a fix's text stands, nearest first. Lines that it added count only while they hold nothing else. */
export function placesOf(text: string, { passage, at }: PassageAddition): Span[] {
  // A passage that was shortened holds the new text.
  const old = spansOf(text, markOf(passage.was ?? ''));
  return spansOf(text, passage)
    .filter(({ from, to }) => !old.some((one) => one.from <= from && to <= one.to))
    .map((span) => (passage.was === undefined ? linesAround(text, span) : span))
    .filter(({ from, to }) => squeeze(text.slice(from, to)).length === passage.length)
    .sort((a, b) => Math.abs(a.from - at) - Math.abs(b.from - at));
}

export function findPassage(files: ProjectFiles, added: PassageAddition): Span | undefined {
  const places = placesOf(files.read(added.file) ?? '', added);
  return places.length > (added.twins ?? 0) ? places[0] : undefined;
}

export function takeOutPassage(files: ProjectFiles, added: PassageAddition): void {
  const span = findPassage(files, added);
  if (!span) return;
  const text = files.read(added.file) ?? '';
  const [before, after, { was }] = [text.slice(0, span.from), text.slice(span.to), added.passage];
  // Lines that stood alone take the blank line above them along.
  const isAlone = was === undefined && /^(?:\r?\n|$)/.test(after);
  files.write(added.file, (isAlone ? before.replace(/(?<=\n)\r?\n$/, '') : before) + (was ?? '') + after);
}
