import type { SessionEvent } from '../../events.js';
import { LogPathError } from '../../files/walk-files.js';
import type { ReadStart, RecordReader } from '../../lines/line-source.js';
import { argumentLines } from '../../records/call-text.js';
import { digest, safeId } from '../../records/event-keys.js';
import { asObject, asText, asTime, type JsonObject } from '../../records/json.js';
import { chatEvents } from './chat-events.js';

const ROLES = new Set(['system', 'developer', 'user', 'assistant', 'tool', 'function']);
const LOCAL_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?$/;
/** As seconds this is the year 5138, and as milliseconds 1973. */
const FIRST_MILLISECONDS = 1e11;

/** The role of a record that is a message. */
export function roleOf(record: JsonObject): string | undefined {
  const role = asText(record.role).trim().toLowerCase();
  const hasBody = 'content' in record || 'tool_calls' in record || 'function_call' in record;
  return ROLES.has(role) && hasBody ? role : undefined;
}

/** The session that a line names, or an empty string. */
export function sessionOf({ session }: JsonObject): string {
  return typeof session === 'number' ? String(session) : asText(session);
}

/** A line's time: ISO, which is local if it names no zone, or seconds or milliseconds since 1970. */
export function timeOf({ timestamp }: JsonObject): string | undefined {
  let time = Number.NaN;
  if (typeof timestamp === 'number') time = timestamp < FIRST_MILLISECONDS ? timestamp * 1000 : timestamp;
  else if (LOCAL_TIME.test(asText(timestamp))) time = Date.parse(asText(timestamp));
  return asTime(new Date(time).toJSON() ?? timestamp);
}

interface State {
  readonly messages?: number;
  /** A hash of every message so far, so that only a conversation's copies share its keys. */
  readonly history?: string;
  /** A hash of the session that the lines name. */
  readonly session?: string;
  /** The working directory is in a project that is left out. */
  readonly away?: boolean;
  /** The last message was left out, and a notice has said so. */
  readonly omitting?: boolean;
}

/** Starts turning chat messages into events. */
export function openRecords({ info, redactor, leaveOut, state: stored }: ReadStart): RecordReader {
  let state: State = asObject(stored);
  const withSafeId = (event: SessionEvent): SessionEvent =>
    'callId' in event ? { ...event, callId: safeId(event.callId, (text) => redactor.redact(text)) } : event;
  return {
    get state() {
      return state;
    },
    read(record, { events, masks, counts }) {
      const session = sessionOf(record) ? digest(sessionOf(record)) : state.session;
      if (state.session && session !== state.session) {
        throw new LogPathError(`${info.path} holds more than one session; write each session to a file of its own.`);
      }
      const away = asText(record.cwd) ? leaveOut?.(asText(record.cwd)) : state.away;
      state = { ...state, session, away };
      const role = roleOf(record);
      if (!role) {
        // A line may do no more than name the session or the folder.
        if ('role' in record) counts.badLines++;
        else if (!('session' in record || 'cwd' in record)) counts.unknownLines++;
        return;
      }

      const { messages: index = 0, omitting } = state;
      const at = timeOf(record);
      const body = argumentLines([record.content ?? '', record.tool_calls ?? '', record.function_call ?? '']).sort();
      const history = digest(
        state.history ?? '',
        session ?? '',
        argumentLines(record.timestamp).join(),
        role,
        body.join('\n'),
      );
      state = { ...state, messages: index + 1, history, omitting: away };
      if (away) {
        if (!omitting) events.push({ kind: 'notice', what: 'excluded', key: digest(history, 'excluded') });
        return;
      }
      let parts = 0;
      const keyOf = (): string => digest(history, parts++);
      const redact: typeof redactor.redact = (text) => redactor.redact(text, masks);
      for (const event of chatEvents({ ...record, role }, { index, keyOf, redact })) {
        if (event.kind === 'person') counts.prompts++;
        if (event.kind === 'call') counts.toolCalls++;
        events.push(at ? { ...withSafeId(event), at } : withSafeId(event));
      }
    },
  };
}
