import { parse, resolve } from 'node:path';
import { redact } from '@touchstone/redact';
import { lineSource } from '../../lines/line-source.js';
import { headRecords, tailRecords } from '../../lines/sample-records.js';
import { digest, safeId } from '../../records/event-keys.js';
import { asText, type JsonObject } from '../../records/json.js';
import type { LogInfo } from '../../types.js';
import { openRecords, roleOf, sessionOf, timeOf } from './open-records.js';

const MAX_HEAD_LINES = 20;
/** Rows that rate messages are a data set, not a conversation. */
const RATINGS = ['label', 'labels', 'score', 'rating', 'verdict'];
const OPENERS = new Set<unknown>(['system', 'developer', 'user']);

/** Describes a file of chat messages: one in which most of the first lines are messages, and someone asks. */
async function peek(path: string, key: string): Promise<LogInfo | undefined> {
  const head: JsonObject[] = [];
  for await (const record of headRecords(path)) if (head.push(record) >= MAX_HEAD_LINES) break;
  const messages = head.filter(roleOf);
  if (messages.length * 2 < head.length || !messages.some((message) => OPENERS.has(roleOf(message)))) return undefined;
  if (messages.every((message) => RATINGS.some((name) => name in message))) return undefined;
  const tail = await tailRecords(path, (record) => roleOf(record) !== undefined);
  const times = [...head, ...tail].flatMap((record) => timeOf(record) ?? []);
  // Many agents give every log the same name, in a folder of its own.
  const { dir, name } = parse(resolve(key));
  return {
    path,
    agent: 'chat',
    sessionId: safeId(head.map(sessionOf).find(Boolean) ?? `${name}-${digest(dir).slice(0, 6)}`, redact),
    cwd: head.map(({ cwd }) => asText(cwd)).find(Boolean),
    subagent: false,
    startedAt: times[0],
    lastActiveAt: times.toSorted((a, b) => Date.parse(a) - Date.parse(b)).at(-1),
  };
}

/** Plain chat messages, one to a line. They have no usual folder, and carry their own instructions. */
export const chat = lineSource({ agent: 'chat', title: 'chat', folders: () => [], peek, open: openRecords });
