import { redactFinding } from '@touchstone/pipeline';
import { EXIT, type ExitCode } from '../exit-code.js';
import { findingDetail, findingJson } from '../output/finding-text.js';
import { print, printJson } from '../output/terminal.js';
import { setUp } from '../set-up.js';
import { withLedger } from '../with-ledger.js';

export async function show(id: string, flags: { readonly json?: boolean }): Promise<ExitCode> {
  const { redactor } = setUp();
  const finding = redactFinding(await withLedger((ledger) => ledger.findings.get(id)), redactor);
  if (flags.json) printJson(findingJson(finding));
  else print(...findingDetail(finding));
  return EXIT.done;
}
