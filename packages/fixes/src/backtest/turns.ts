import { shellOf } from '@touchstone/shell';
import type { CallEvent, SessionEvent } from '@touchstone/transcripts';
import type { Place, ToolCall } from '../guard/guard-rule.js';
import { signedLines } from '../guard/hook-call.js';

/** A session's events, and where it ran. */
export interface PastSession {
  readonly id: string;
  readonly place: Place;
  readonly events: AsyncIterable<SessionEvent>;
  /** The same, with all that a hook would have seen besides, such as subagents' calls. Read one or the other. */
  readonly asHooks?: AsyncIterable<SessionEvent>;
}

/** A logged call as a hook would have seen it. Undefined for a tool that the hook is not asked about. */
export function toolCallOf({
  action,
  tool,
  subject,
  detail,
}: Pick<CallEvent, 'action'> & Record<'tool' | 'subject' | 'detail', string>): ToolCall | undefined {
  if (action === 'command')
    return { action, command: subject, ...(shellOf(tool) === 'powershell' && { shell: 'powershell' }) };
  if (action === 'edit')
    return { action, paths: [subject], added: signedLines(detail, '+'), removed: signedLines(detail, '-') };
  return tool === 'Read' ? { action: 'read', paths: [subject] } : undefined;
}

/** What the agent did between two prompts. */
export interface Turn {
  readonly calls: { readonly event: CallEvent; readonly call: ToolCall; readonly keys: string[] }[];
  /** The keys of all its events. */
  readonly keys: Set<string>;
}

/** Streams a session a turn at a time. A call is known by its own key and by its result's. */
export async function* turnsOf({ events }: PastSession): AsyncIterable<Turn> {
  let turn: Turn = { calls: [], keys: new Set() };
  for await (const event of events) {
    if (event.kind === 'person' && ['prompt', 'command'].includes(event.channel)) {
      yield turn;
      turn = { calls: [], keys: new Set() };
    }
    turn.keys.add(event.key);
    const call = event.kind === 'call' && toolCallOf(event);
    if (call) turn.calls.push({ event, call, keys: [event.key] });
    if (event.kind === 'result') turn.calls.findLast((one) => one.event.callId === event.callId)?.keys.push(event.key);
  }
  yield turn;
}
