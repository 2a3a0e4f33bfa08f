import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createRedactor } from '@touchstone/redact';
import { onTestFinished } from 'vitest';
import { peekLog, readLog } from '../index.js';

export const redactor = createRedactor();
export const SESSION = '11111111-2222-4333-8444-555555555555';
export const REJECTED = "The user doesn't want to proceed with this tool use. The tool use was rejected.";
export const MARKER = '[Request interrupted by user for tool use]';

export const fakeToken = () => `${'gh'}p_${'aB3dE6gH9'.repeat(4)}`;
export const roundTrip = (value) => JSON.parse(JSON.stringify(value));
export const eventsOf = (lines) => lines.flatMap((line) => line.events);
export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

let clock = Date.parse('2026-03-01T10:00:00Z');
const tick = () => new Date(clock++).toISOString();

export const record = (type, fields) => ({
  type,
  uuid: randomUUID(),
  sessionId: SESSION,
  timestamp: tick(),
  ...fields,
});
export const text = (words) => ({ type: 'text', text: words });
export const user = (content, fields = {}) => record('user', { message: { role: 'user', content }, ...fields });
export const assistant = (content, fields = {}) => record('assistant', { message: { id: 'm', content }, ...fields });
export const call = (id, name, input = {}) => assistant([{ type: 'tool_use', id, name, input }]);
export const resultBlock = (id, content, failed = false) => ({
  type: 'tool_result',
  tool_use_id: id,
  content,
  is_error: failed,
});
export const result = (id, content, fields = {}) => user([resultBlock(id, content)], fields);
export const failure = (id, content, fields = {}) => user([resultBlock(id, content, true)], fields);
export const attachment = (type, fields) => record('attachment', { attachment: { type, ...fields } });
export const queued = (prompt, fields = {}) =>
  attachment('queued_command', { prompt, commandMode: 'prompt', ...fields });
export const queue = (operation, content = undefined) =>
  record('queue-operation', { uuid: undefined, operation, content });

/** A folder that is removed after the test. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'transcripts-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, Array.isArray(content) ? jsonl(content) : content);
  return path;
}

export const writeLog = (content, name = `${SESSION}.jsonl`) => write(join(scratch(), name), content);

export async function readAll(path, options = {}) {
  const info = await peekLog(path);
  const chunks = [];
  for await (const chunk of readLog(info, { redactor, ...options })) chunks.push(chunk);
  const lines = chunks.flatMap((chunk) => chunk.lines);
  const events = eventsOf(lines);
  const { end, counts } = chunks.at(-1);
  const story = events.map((event) =>
    [event.channel ?? event.what ?? event.kind, event.text ?? event.subject].filter(Boolean).join(': '),
  );
  return { info, chunks, lines, events, story, end, counts };
}

export const read = (content) => readAll(writeLog(content));
