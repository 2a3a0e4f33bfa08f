import { type Mark, UnknownIdError } from '@touchstone/core';
import { InputError } from '@touchstone/host';
import { touchstone } from '../app.js';
import { precisionLine } from '../calibrate/text.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { withKeys } from '../terminal/ask.js';
import { colour, print, remark, streams } from '../terminal/terminal.js';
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

type NextKey = () => Promise<string>;

async function choose(nextKey: NextKey, place: string, isMarked: boolean): Promise<Action> {
  const names = ['confirm', 'dismiss', ...(isMarked ? ['unmark'] : []), 'skip', 'back', 'turns', 'quit'];
  const keys = names.map((name) => `[${colour.bold(name.charAt(0))}]${name.slice(1)}`);
  streams().stdout.write(`\n${place}  ${keys.join(' ')} > `);
  let action: Action | undefined;
  while (!action) action = ACTIONS.get(await nextKey());
  print(action);
  return action;
}

/** Shows one finding until a key leaves it, and saves any mark at once. */
async function visit(id: string, place: string, nextKey: NextKey): Promise<Action> {
  const finding = await touchstone.finding(id);
  print('', ...findingDetail({ ...finding, context: [] }), ...finding.evidence.map(quoteLine));
  for (;;) {
    const action = await choose(nextKey, place, finding.mark !== null);
    const mark = MARKS[action];
    if (mark !== undefined) await touchstone.mark([id], mark);
    if (action !== 'turns') return action;
    print('', ...findingDetail(finding));
  }
}

async function stepThrough(ids: string[], nextKey: NextKey): Promise<ExitCode> {
  let index = 0;
  for (let id = ids[0]; id !== undefined; id = ids[index]) {
    try {
      const action = await visit(id, `${index + 1} of ${ids.length}`, nextKey);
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
  if (!streams().stdin.isTTY || !streams().stdout.isTTY) {
    throw new InputError(
      'review needs a terminal to read keys from; in a script, use `touchstone confirm ID` and `touchstone dismiss ID`.',
    );
  }
  const { findings } = await touchstone.findings({ project, since, own: true });
  const ids = findings.filter(({ mark }) => mark === null).map(({ id }) => id);
  if (ids.length === 0) print('There is no unmarked finding to review.');
  const code = ids.length > 0 ? await withKeys((nextKey) => stepThrough(ids, nextKey)) : EXIT.done;
  print('', precisionLine(await touchstone.calibrateMarks()));
  return code;
}
