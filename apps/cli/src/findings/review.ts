import { calibrateMarks } from '@touchstone/calibration';
import { InputError } from '@touchstone/host';
import { type Ledger, type Mark, redactFinding, UnknownIdError } from '@touchstone/ledger';
import { resolveProjects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { precisionLine } from '../calibrate/text.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { setUp } from '../set-up.js';
import { withKeys } from '../terminal/ask.js';
import { colour, print, remark } from '../terminal/terminal.js';
import { withLedger } from '../with-ledger.js';
import { findingDetail, quoteLine } from './text.js';

export interface ReviewFlags {
  readonly project?: string;
  readonly since?: Date;
}

type Action = 'confirm' | 'dismiss' | 'unmark' | 'skip' | 'back' | 'turns' | 'quit' | 'interrupt';

const ACTIONS = new Map<string, Action>([
  ['c', 'confirm'],
  ['d', 'dismiss'],
  ['u', 'unmark'],
  ['s', 'skip'],
  ['right', 'skip'],
  ['b', 'back'],
  ['left', 'back'],
  ['t', 'turns'],
  ['q', 'quit'],
  ['escape', 'quit'],
  ['ctrl-d', 'quit'],
  ['ctrl-c', 'interrupt'],
]);

const MARKS: Partial<Record<Action, Mark | null>> = { confirm: 'confirmed', dismiss: 'dismissed', unmark: null };

interface Review {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  readonly nextKey: () => Promise<string>;
}

async function choose({ nextKey }: Review, place: string, isMarked: boolean): Promise<Action> {
  const names = ['confirm', 'dismiss', ...(isMarked ? ['unmark'] : []), 'skip', 'back', 'turns', 'quit'];
  const keys = names.map((name) => `[${colour.bold(name.charAt(0))}]${name.slice(1)}`);
  process.stdout.write(`\n${place}  ${keys.join(' ')} > `);
  let action: Action | undefined;
  while (!action) action = ACTIONS.get(await nextKey());
  print(action);
  return action;
}

/** Shows one finding until a key leaves it, and saves any mark at once. */
async function visit(id: string, place: string, review: Review): Promise<Action> {
  const { ledger, redactor } = review;
  const finding = redactFinding(await ledger.findings.get(id), redactor);
  print('', ...findingDetail({ ...finding, context: [] }), ...finding.evidence.map(quoteLine));
  for (;;) {
    const action = await choose(review, place, finding.mark !== null);
    const mark = MARKS[action];
    if (mark !== undefined) await ledger.findings.mark([id], mark);
    if (action !== 'turns') return action;
    print('', ...findingDetail(finding));
  }
}

async function stepThrough(ids: string[], review: Review): Promise<ExitCode> {
  let index = 0;
  for (let id = ids[0]; id !== undefined; id = ids[index]) {
    try {
      const action = await visit(id, `${index + 1} of ${ids.length}`, review);
      if (action === 'interrupt') return EXIT.interrupted;
      if (action === 'quit') break;
      index = action === 'back' ? Math.max(0, index - 1) : index + 1;
    } catch (error) {
      if (!(error instanceof UnknownIdError)) throw error;
      remark(`The finding ${id} has been removed in the meantime.`);
      ids.splice(index, 1);
    }
  }
  return EXIT.done;
}

export async function review({ project, since }: ReviewFlags): Promise<ExitCode> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new InputError(
      'review needs a terminal to read keys from; in a script, use `touchstone confirm ID` and `touchstone dismiss ID`.',
    );
  }
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const projects = project === undefined ? undefined : await resolveProjects(ledger, redactor, project);
    const found = await ledger.findings.list({
      projectIds: projects?.map(({ id }) => id),
      since: since?.toISOString(),
    });
    const ids = found.filter(({ mark }) => mark === null).map(({ id }) => id);
    if (ids.length === 0) print('There is no unmarked finding to review.');
    const code =
      ids.length > 0 ? await withKeys((nextKey) => stepThrough(ids, { ledger, redactor, nextKey })) : EXIT.done;
    print('', precisionLine(await calibrateMarks({ ledger, redactor })));
    return code;
  });
}
