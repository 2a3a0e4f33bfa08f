import { READERS } from '@touchstone/checks';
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
  return READERS.includes(tool) ? { action: 'read', paths: [subject] } : undefined;
}
