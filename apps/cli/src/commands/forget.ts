import { InputError } from '@touchstone/config';
import { resolveForgetTarget } from '@touchstone/pipeline';
import { clearChecked } from '../checked-settings.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { ask } from '../output/ask.js';
import { count } from '../output/format.js';
import { oneLine, print, printJson, remark } from '../output/terminal.js';
import { setUp } from '../set-up.js';
import { withLedger } from '../with-ledger.js';

export interface ForgetFlags {
  readonly session?: string;
  readonly project?: string;
  readonly yes?: boolean;
  readonly json?: boolean;
}

export async function forget(argument: string | undefined, flags: ForgetFlags): Promise<ExitCode> {
  const { session = argument, project } = flags;
  if ([argument, flags.session, project].filter((given) => given !== undefined).length !== 1) {
    throw new InputError(
      'Name one thing to forget: `touchstone forget SESSION` or `touchstone forget --project NAME`.',
    );
  }
  const { redactor } = setUp();
  return withLedger(
    async (ledger) => {
      const target = await resolveForgetTarget(ledger, redactor, { session, project });
      const what = `${target.kind} ${oneLine(target.name)}`;
      // A script that names its target means it. A person is asked, because there is no way back.
      if (!flags.yes && process.stdin.isTTY && !(await ask(`Forget ${what} for good?`, 'forgetting'))) {
        remark('Nothing was removed.');
        return EXIT.done;
      }
      const removed = await ledger.forget(target);
      clearChecked();
      if (flags.json) printJson({ ...target, ...removed });
      else print(`Forgot ${what}, with ${count(removed.findings, 'finding')}. It will not be read again.`);
      return EXIT.done;
    },
    { create: true },
  );
}
