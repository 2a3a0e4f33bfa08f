import { type Redacted, type Redactor, sendAsWritten, userNamesIn } from '@touchstone/redact';
import type { LogInfo, SessionEvent } from '@touchstone/transcripts';

export interface LateRedaction {
  /** For `readLog`. It may mask nothing. */
  readonly whileReading: Redactor;
  /** Masks, whole, each text of an event that a signal can quote. The rest may only be measured or hashed. */
  readonly redactQuotable: (event: SessionEvent) => SessionEvent;
}

const UNMASKED: Redactor = { ...sendAsWritten, redact: (text) => sendAsWritten.redact(text) };

/** Spares a scan the redaction of output and edits, which are most of a log and which it never shows. */
export function lateRedaction({ agent, cwd }: LogInfo, redactor: Redactor): LateRedaction {
  // A chat's arguments become JSON, whose escapes would hide a secret from a later look.
  if (agent === 'chat') return { whileReading: redactor, redactQuotable: (event) => event };
  const names = userNamesIn(cwd);
  const redact = (text: string): Redacted => redactor.redact(text, undefined, names);
  return {
    whileReading: UNMASKED,
    redactQuotable(event) {
      if (event.kind === 'call') return { ...event, tool: redact(event.tool), subject: redact(event.subject) };
      if (event.kind === 'person' && event.channel === 'rejection') return { ...event, text: redact(event.text) };
      return event.kind === 'result' && event.failed ? { ...event, text: redact(event.text) } : event;
    },
  };
}
