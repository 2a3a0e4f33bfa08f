import { type FixPlan, planFix, planUndo, type UndoPlan } from '@touchstone/fixes';
import { InputError } from '@touchstone/host';
import { guardScript } from '../commands/fix-script.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { setUp } from '../set-up.js';
import { ask } from '../terminal/ask.js';
import { oneLine, print, printJson, remark } from '../terminal/terminal.js';
import { withLedger } from '../with-ledger.js';
import { changeLines, fixJson, fixLines } from './text.js';

export interface FixFlags {
  readonly apply?: boolean;
  readonly undo?: boolean;
  readonly project?: string;
  readonly yes?: boolean;
  readonly json?: boolean;
}

async function agreed(question: string, shown: readonly string[], { json, yes }: FixFlags): Promise<boolean> {
  if (yes) return true;
  // Beside the question, so that redirecting the output cannot hide what is being agreed to.
  if (process.stdin.isTTY && (json || !process.stdout.isTTY)) process.stderr.write(`${shown.join('\n')}\n`);
  if (await ask(question, "changing the project's files")) return true;
  remark('Nothing was changed.');
  return false;
}

async function propose({ fix, obstacle, apply }: FixPlan, flags: FixFlags): Promise<void> {
  const command = `touchstone fix ${fix.problem}${fix.otherProjects.length > 0 ? ` --project ${fix.project.id}` : ''}`;
  const pending = fix.files.length > 0;
  const refusal = flags.apply && pending ? obstacle : undefined;
  const notes = fix.notes.map((note) => (refusal ? note.replace(`${refusal} `, '') : note));
  const lines = fixLines({ ...fix, notes });
  if (!flags.json) print(...lines);
  if (refusal) throw new InputError(refusal);
  if (flags.apply && !pending) remark('There is nothing to apply.');
  const changed =
    Boolean(flags.apply) && pending && (await agreed(`Write this into ${oneLine(fix.project.root)}?`, lines, flags));
  const applied = changed ? await apply() : fix.applied;
  if (flags.json) printJson({ ...fixJson({ ...fix, applied }), changed });
  else if (changed) print('', `Applied. \`${command}\` follows it up, and --undo takes it out.`);
  else if (pending && !obstacle && !flags.apply) print('', `\`${command} --apply\` writes it.`);
}

async function takeOut(plan: UndoPlan, flags: FixFlags): Promise<void> {
  const { fix, diff, files, notes } = plan;
  const lines = [`Undo in ${oneLine(fix.project.root)}: ${oneLine(fix.summary)}`, ...changeLines(plan)];
  if (!flags.json) print(...lines);
  // A script that names the fix means it, and only what Touchstone added goes.
  const undone = !process.stdin.isTTY || (await agreed('Take it out?', lines, flags));
  if (undone) await plan.undo();
  if (flags.json)
    printJson({ problem: fix.problemId, project: fix.project, kind: fix.kind, diff, files, notes, undone });
  else if (undone) print('', 'Undone.');
}

export function fix(id: string, flags: FixFlags): Promise<ExitCode> {
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const options = { ledger, redactor, project: flags.project };
    if (flags.undo) await takeOut(await planUndo(id, options), flags);
    else await propose(await planFix(id, { ...options, script: guardScript() }), flags);
    return EXIT.done;
  });
}
