import type { Mark } from '@touchstone/ledger';
import { EXIT, type ExitCode } from '../exit-code.js';
import { print, printJson } from '../output/terminal.js';
import { withLedger } from '../with-ledger.js';

type MarkCommand = (ids: string[], flags: { readonly json?: boolean }) => Promise<ExitCode>;

function marking(mark: Mark, describe: (id: string) => string): MarkCommand {
  return async (given, flags) => {
    const ids = await withLedger((ledger) => ledger.findings.mark(given, mark));
    if (flags.json) printJson({ ids, mark });
    else print(...ids.map(describe));
    return EXIT.done;
  };
}

export const confirm = marking('confirmed', (id) => `Confirmed ${id}.`);
export const dismiss = marking('dismissed', (id) => `Dismissed ${id}. \`touchstone confirm\` brings it back.`);
