import { headText } from '../../files/head-text.js';
import type { ReadStart, RecordReader } from '../../lines/line-source.js';
import { textIn, timeAt } from '../../records/content.js';
import { digest } from '../../records/event-keys.js';
import { asObject, asObjects, asText, asTime, type JsonObject } from '../../records/json.js';
import { Scribe } from '../../records/scribe.js';
import { workingFolderOf } from './project-folder.js';
import { type Calls, filesIn, readCall, readResponses, TOOLS } from './read-call.js';
import { readRewind, readUser, type Turns } from './read-user.js';

interface State extends Turns, Calls {
  /** The time of the last message. */
  readonly time: number;
  /** The history is being written out again, under new ids. */
  readonly copying: boolean;
  /** A hash of the instructions that were last recorded. */
  readonly instructions: string;
  /** Messages from before this time were imported from a session that is left out. */
  readonly omitBefore: number;
}

const CONTEXT = '<session_context>';
const CANNED = /^(?:Got it\. Thanks for the (?:additional )?context!|\[The previous response was interrupted.*\])$/;
/** Copies are written all at once. */
const COPY_MS = 1000;

function readContext(scribe: Scribe<State>, text: string): void {
  const files = [...filesIn(text)];
  const instructions = digest(...files.flat());
  if (instructions !== scribe.state.instructions) for (const file of files) scribe.instruction('log', ...file);
  scribe.update({ instructions });
}

/** Reads what the program showed the person. */
function readRemark(scribe: Scribe<State>, text: string): void {
  const { leaveOut } = scribe.start;
  const origin = /^Imported session from (.+)/.exec(text)?.[1];
  if (origin && leaveOut) {
    const folder = workingFolderOf(origin);
    // An import of an import no longer says where it came from.
    if (!folder || leaveOut(folder) || headText(origin, 1 << 20).includes('"Imported session from '))
      scribe.update({ omitBefore: scribe.state.time });
  } else if (/^(?:Request cancelled|User cancelled the request)\./.test(text)) scribe.interruption();
  else if (text.startsWith('Agent execution blocked:') && scribe.state.turn === 'ended')
    scribe.update({ turn: 'sent-back' });
  else if (text.startsWith('[API Error')) scribe.notice('api-error');
}

/** Reads a copy of a message. A later copy adds to it, and what the first copy held stays as it happened. */
function readMessage(scribe: Scribe<State>, message: JsonObject): void {
  const { id, type, content } = message;
  const [at, text] = [asTime(message.timestamp), textIn(content).trim()];
  const { time: before = 0, copying, omitBefore = 0, prompts } = scribe.state;
  const time = Date.parse(at ?? '') || 0;
  const isContext = type === 'user' && text.startsWith(CONTEXT);
  const isSummary = type === 'user' && text.includes('<state_snapshot>') && text.includes('</state_snapshot>');
  const isCanned = type === 'gemini' && CANNED.test(text);
  const isReply = type === 'gemini' && typeof content === 'string';
  const isCopy = copying === true && time - before < COPY_MS && !isReply;
  const stamp = { id: digest(asText(id), time), at, omitted: time < omitBefore };
  scribe.stamp(stamp);
  scribe.update({ time, copying: isCopy || isSummary || (isContext && prompts !== undefined) || undefined });

  if (isContext) readContext(scribe, text);
  else if (isSummary) scribe.notice('compaction');
  else if (isCopy || isCanned) return;
  else if (type === 'user') {
    readResponses(scribe, content);
    scribe.stamp(stamp);
    readUser(scribe, message, time - before);
  } else if (type === 'gemini') {
    const calls = asObjects(message.toolCalls);
    scribe.message(text);
    for (const call of calls) readCall(scribe, call, stamp);
    scribe.update({ turn: text && calls.length === 0 ? 'ended' : 'open' });
  } else if (type === 'info' || type === 'warning' || type === 'error') readRemark(scribe, text);
  else scribe.count('unknownLines');
}

/** Starts turning the lines of a journal, or the messages of a document, into events. */
export function openRecords(start: ReadStart): RecordReader {
  const scribe = new Scribe<State>(start, TOOLS);
  return scribe.reader((record) => {
    const { $set, $patch, $rewindTo } = record;
    if ('id' in record) return readMessage(scribe, record);
    const { sessionId, messages } = asObject($set ?? record);
    // Such a list is what the model is sent from here on. What it leaves out has still happened.
    for (const message of asObjects(messages)) readMessage(scribe, message);
    const { removeIds, updates } = asObject($patch);
    // Messages are also removed when the history is copied, and on a resume.
    const isRollback = Array.isArray(removeIds) && !scribe.state.copying && scribe.state.turn === 'open';
    if (messages || $patch || $rewindTo) {
      scribe.stamp({
        id: `${start.info.sessionId} ${scribe.state.time} ${asText($rewindTo)}`,
        at: timeAt(scribe.state.time || undefined),
      });
      scribe.update({ copying: undefined });
    }
    if (sessionId) scribe.update({ turn: 'resumed' });
    else if ($rewindTo) readRewind(scribe, [$rewindTo]);
    else if (isRollback) readRewind(scribe, removeIds);
    else if (!$set && !$patch) scribe.count('unknownLines');
    for (const { content } of asObjects(updates))
      if (textIn(content).startsWith(CONTEXT)) readContext(scribe, textIn(content));
  });
}
