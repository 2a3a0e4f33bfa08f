import { AsyncLocalStorage } from 'node:async_hooks';
import type picocolors from 'picocolors';

// Apart from the layout of text, whose libraries would slow the start of every command.

/** A command's standard streams. They are taken for a terminal if they say so, as Node's own do. */
export interface Streams {
  readonly stdin: NodeJS.ReadableStream & Partial<Pick<NodeJS.ReadStream, 'isTTY' | 'setRawMode'>>;
  readonly stdout: NodeJS.WritableStream & Partial<Pick<NodeJS.WriteStream, 'isTTY' | 'columns'>>;
  readonly stderr: NodeJS.WritableStream & Partial<Pick<NodeJS.WriteStream, 'isTTY'>>;
}

/** What one run of a command has to itself. */
interface Terminal {
  readonly streams: Streams;
  colours?: ReturnType<typeof picocolors.createColors>;
  /** The script that was run. */
  program?: string;
  exitCode?: number;
}

const own: Terminal = { streams: process };
const current = new AsyncLocalStorage<Terminal>();

export const terminal = (): Terminal => current.getStore() ?? own;
export const streams = (): Streams => terminal().streams;

export function withStreams<Result>(given: Streams, work: () => Result): Result {
  return given === process ? work() : current.run({ streams: given }, work);
}

/** Text from a log or a model, with the characters that could drive a terminal or reorder a line made visible. */
export function plain(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

/** Writes progress or a remark to standard error. */
export function remark(text: string): void {
  streams().stderr.write(`${plain(text)}\n`);
}
