import { type Redactor, sendAsWritten, userNamesIn } from '@touchstone/redact';
import type { LogInfo } from '@touchstone/transcripts';

export interface LateRedaction {
  /** For `readLog`. It may mask nothing, so the events' texts may only be measured or hashed. */
  readonly whileReading: Redactor;
  /** Masks the whole of such a text, before any of it is shown. */
  readonly beforeShowing?: (text: string) => string;
}

/** `sendAsWritten` would still look through each text, to mend broken characters. */
const UNMASKED: Redactor = { ...sendAsWritten, redact: (text) => sendAsWritten.check(text) };

/** Spares a scan the redaction of what it never shows, which is nearly all of a log. */
export function lateRedaction({ agent, cwd }: LogInfo, redactor: Redactor): LateRedaction {
  // A chat's arguments become JSON, whose escapes would hide a secret from a later look.
  if (agent === 'chat') return { whileReading: redactor };
  const names = userNamesIn(cwd);
  return { whileReading: UNMASKED, beforeShowing: (text) => redactor.redact(text, undefined, names) };
}
