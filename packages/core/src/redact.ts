import { decodeText } from '@touchstone/host';
import type { MaskCounts } from '@touchstone/redact';
import { setUp } from './set-up.js';

export interface RedactResult {
  readonly text: string;
  /** How many masks of each kind were made. */
  readonly masks: MaskCounts;
}

/** Masks secrets in a text by the user's rules. A key can span lines, so give it whole. */
export async function redact(input: string | Buffer): Promise<RedactResult> {
  const masks: MaskCounts = {};
  // PowerShell writes UTF-16, in which no rule would see a secret. UTF-8 goes out as it came, with any byte-order mark.
  const text =
    typeof input === 'string' || input.toString('utf8', 0, 3) === '\uFEFF' ? input.toString() : decodeText(input);
  return { text: setUp().redactor.redact(text, masks), masks };
}
