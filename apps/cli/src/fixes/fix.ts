import type { Fix, Undoing } from '@touchstone/core';
import { InputError } from '@touchstone/host';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { ask } from '../terminal/ask.js';
import { hang, oneLine, print, printJson, remark, streams } from '../terminal/terminal.js';
import { changeLines, fixJson, fixLines } from './text.js';

export interface FixFlags {
  readonly apply?: boolean;
  readonly undo?: boolean;
  readonly project?: string;
  readonly user?: boolean;
  readonly yes?: boolean;
  readonly json?: boolean;
}

export async function agreed(
  question: string,
  shown: readonly string[],
  { json, yes, user }: FixFlags,
): Promise<boolean> {
  if (yes) return true;
  // Beside the question, so that redirecting the output cannot hide what is being agreed to.
  if (streams().stdin.isTTY && (json || !streams().stdout.isTTY)) streams().stderr.write(`${shown.join('\n')}\n`);
  if (await ask(question, user ? 'changing your own instruction files' : "changing the project's files")) return true;
  remark('Nothing was changed.');
  return false;
}

async function propose(id: string, flags: FixFlags): Promise<void> {
  let isShown = flags.json;
  const apply = (fix: Fix): Promise<boolean> => {
    if (!isShown) print(...fixLines(fix));
    isShown = true;
    return agreed(`Write this into ${oneLine(fix.project.root)}?`, fixLines(fix), flags);
  };
  const { fix, obstacle, changed } = await touchstone.fix(id, {
    project: flags.project,
    apply: flags.apply ? apply : undefined,
  });
  const command = `touchstone fix ${fix.problem}${fix.otherProjects.length > 0 ? ` --project ${fix.project.id}` : ''}`;
  const pending = fix.files.length > 0;
  const refusal = flags.apply && pending ? obstacle : undefined;
  if (!isShown)
    print(...fixLines({ ...fix, notes: fix.notes.map((note) => (refusal ? note.replace(`${refusal} `, '') : note)) }));
  if (refusal) throw new InputError(refusal);
  if (flags.apply && !pending) remark('There is nothing to apply.');
  if (flags.json) printJson({ ...fixJson(fix), changed });
  else if (changed) print('', `Applied. \`${command}\` follows it up, and --undo takes it out.`);
  else if (!flags.apply) {
    const more = `\`${command.replace('fix', 'propose')}\` has a model write checks and an instruction for the whole habit, and tests them on your history.`;
    const next = [
      ...(fix.proposal ? [] : [hang('', more)]),
      ...(pending && !obstacle ? [`\`${command} --apply\` writes ${fix.proposal ? 'it' : 'the fix above'}.`] : []),
    ];
    if (next.length > 0) print('', ...next);
  }
}

async function takeOut(id: string, flags: FixFlags): Promise<void> {
  const confirm = (plan: Undoing): boolean | Promise<boolean> => {
    const lines = [`Undo in ${oneLine(plan.fix.project.root)}: ${oneLine(plan.fix.summary)}`, ...changeLines(plan)];
    if (!flags.json) print(...lines);
    // A script that names the fix means it, and only what Touchstone added goes.
    return !streams().stdin.isTTY || agreed('Take it out?', lines, flags);
  };
  const { fix, diff, files, notes, undone } = await touchstone.undoFix(id, { project: flags.project, confirm });
  if (flags.json)
    printJson({ problem: fix.problemId, project: fix.project, kind: fix.kind, diff, files, notes, undone });
  else if (undone) print('', 'Undone.');
}

export async function fix(id: string, flags: FixFlags): Promise<ExitCode> {
  await (flags.undo ? takeOut : propose)(id, flags);
  return EXIT.done;
}
