import { buffer } from 'node:stream/consumers';
import { decodeText } from '@touchstone/config';
import type { MaskCounts } from '@touchstone/redact';
import { EXIT, type ExitCode } from '../exit-code.js';
import { printJson, remark } from '../output/terminal.js';
import { setUp } from '../set-up.js';

/** PowerShell writes UTF-16, in which no rule would see a secret. UTF-8 goes out as it came, with any byte-order mark. */
function decode(input: Buffer): string {
  return input.toString('utf8', 0, 3) === '\uFEFF' ? input.toString() : decodeText(input);
}

export async function redact(flags: { readonly json?: boolean }): Promise<ExitCode> {
  const { redactor } = setUp();
  if (process.stdin.isTTY) remark('Type or paste the text, then press Ctrl-D.');
  const masks: MaskCounts = {};
  // A key can span lines, so the input is read whole.
  const text = redactor.redact(decode(await buffer(process.stdin)), masks);
  if (flags.json) printJson({ text, masks });
  else process.stdout.write(text);
  return EXIT.done;
}
