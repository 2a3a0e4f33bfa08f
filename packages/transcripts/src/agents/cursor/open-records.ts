import type { ReadStart, RecordReader } from '../../lines/line-source.js';
import { argumentLines } from '../../records/call-text.js';
import { textIn, timeAt } from '../../records/content.js';
import { digest } from '../../records/event-keys.js';
import { asObject, asObjects, asText, type JsonObject } from '../../records/json.js';
import { inTag } from '../../records/relayed-text.js';
import { Scribe } from '../../records/scribe.js';

interface State {
  /** A hash of every message so far. Lines have no ids, so only a conversation's copies share its keys. */
  readonly history: string;
  /** The time of the last prompt, which is the only time that the log gives. */
  readonly at: string;
}

const TOOLS = {
  command: ['Shell'],
  edit: ['Write', 'StrReplace', 'Delete', 'ApplyPatch', 'EditNotebook'],
  read: ['Read', 'ReadFile', 'Glob', 'Grep', 'rg', 'LS', 'SemanticSearch', 'ReadLints', 'WebFetch', 'WebSearch'],
  delegate: ['Task'],
  ask: ['AskQuestion'],
  track: ['TodoWrite'],
};
const STAMP = /<timestamp>\w+, (\w+ \d+, \d{4}),? (?:at )?(\d+:\d\d)\s?([AP]M)? \(UTC(?:([+-])(\d\d?)(?::(\d\d))?)?\)/;

export const contentOf = ({ message }: JsonObject): unknown => asObject(message).content;

export function timeOf(line: JsonObject): string | undefined {
  const found = line.role === 'user' && STAMP.exec(textIn(contentOf(line)));
  if (!found) return undefined;
  const [, day, clock, half = '', sign = '+', hours = '0', minutes = '00'] = found;
  return timeAt(Date.parse(`${day} ${clock} ${half} GMT${sign}${hours.padStart(2, '0')}${minutes}`));
}

function readUser(scribe: Scribe<State>, text: string): void {
  // Attached files come first, and could hold the tag too.
  const words = inTag(text.slice(Math.max(0, text.lastIndexOf('<user_query>\n'))), 'user_query');
  if (words === undefined) scribe.harness(text);
  else scribe.person(words);
}

function readAssistant(scribe: Scribe<State>, content: unknown): void {
  // The mark stands for the model's thinking.
  scribe.message(textIn(content).replace(/^\[REDACTED\]$/gm, ''));
  for (const [index, { type, name, input }] of asObjects(content).entries()) {
    const given = name === 'Delete' ? { ...asObject(input), deletes: true } : input;
    if (type === 'tool_use') scribe.call(`${scribe.state.history}-${index}`, asText(name), given);
  }
}

/** Starts turning the lines of a Cursor transcript into events. */
export function openRecords(start: ReadStart): RecordReader {
  const scribe = new Scribe<State>(start, TOOLS);
  return scribe.reader((line) => {
    const { role, type, status, error } = line;
    const [content, isFirst] = [contentOf(line), !scribe.state.history];
    if (role) {
      const history = digest(scribe.state.history ?? '', asText(role), argumentLines([content]).sort().join('\n'));
      scribe.update({ history, at: timeOf(line) ?? scribe.state.at });
    }
    scribe.stamp({ id: scribe.state.history ?? '', at: scribe.state.at });
    if (role && isFirst) scribe.notice('no-results');
    if (role === 'user') readUser(scribe, textIn(content));
    else if (role === 'assistant') readAssistant(scribe, content);
    else if (type !== 'turn_ended') scribe.count('unknownLines');
    else if (status === 'aborted' || /user (?:aborted|cancel)/i.test(asText(error))) scribe.interruption();
    else if (status === 'error') scribe.notice('api-error');
  });
}
