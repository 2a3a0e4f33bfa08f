import { createRedactor } from '@touchstone/redact';
import { readWindows, renderPacket } from '../index.js';

export const redactor = createRedactor();

export const person = (text, channel = 'prompt') => ({ kind: 'person', channel, text });
export const say = (text) => ({ kind: 'message', text });
export const rule = (text, path = 'CLAUDE.md') => ({ kind: 'instruction', origin: 'log', path, text });

export function tool(action, subject, output, { failed = false, detail = '', name = 'Tool' } = {}) {
  return [
    { kind: 'call', callId: 'call', tool: name, action, subject, detail },
    { kind: 'result', callId: 'call', failed, text: output },
  ];
}

/** Makes entries as a reader would: redacted, with the key `e<index>` and the index as the cursor. */
export function entriesOf(drafts) {
  return drafts.flat(2).map(({ inherited, ...draft }, cursor) => {
    const event = { ...draft, key: `e${cursor}`, at: new Date(cursor * 1000).toISOString() };
    for (const field of ['text', 'subject', 'detail', 'tool', 'path']) {
      if (field in event) event[field] = redactor.redact(event[field]);
    }
    return { event, cursor, inherited };
  });
}

export async function windowsOf(entries, batchTokens = 60_000, options = {}) {
  const windows = [];
  for await (const window of readWindows(entries, { batchTokens, redactor, ...options })) windows.push(window);
  return windows;
}

/** Renders each window with the sources of those before it. */
export function packetsOf(windows, { session = 'one', reported = [] } = {}) {
  return windows.map((window, index) => {
    const sources = windows.slice(0, index).flatMap((earlier) => earlier.sources);
    return renderPacket([{ session, window, sources, reported }], redactor);
  });
}

export async function textsOf(drafts, batchTokens, options) {
  return packetsOf(await windowsOf(entriesOf(drafts), batchTokens), options).map(({ text }) => text);
}

/** Agent work that bears on nothing. */
export const filler = (steps) =>
  Array.from({ length: steps }, (_, step) => say(`Step ${step}: ${'looking around. '.repeat(20)}`));
