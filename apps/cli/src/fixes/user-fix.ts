import type { UserChange, UserFix } from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { colour, hang, oneLine, print, printJson, remark, streams } from '../terminal/terminal.js';
import { agreed, type FixFlags } from './fix.js';
import { changeLines, followUpLines } from './text.js';

function userFixLines(fix: UserFix): string[] {
  return [
    `${colour.cyan(fix.problem)}  ${colour.dim(`seen in ${fix.projects.map(({ name }) => oneLine(name)).join(', ')}`)}`,
    hang('  ', colour.bold(oneLine(fix.title))),
    hang(`  ${colour.yellow('Rule for all projects')}: `, oneLine(fix.summary), '    '),
    ...fix.files.map((file) => `  File: ${oneLine(file)}`),
    ...changeLines(fix),
    ...(fix.applied ? followUpLines(fix.applied) : []),
  ];
}

async function offer(id: string, flags: FixFlags): Promise<void> {
  let isShown = flags.json;
  const apply = (fix: UserFix): Promise<boolean> => {
    if (!isShown) print(...userFixLines(fix));
    isShown = true;
    return agreed('Write this into your own files, for every project?', userFixLines(fix), flags);
  };
  const { fix, changed } = await touchstone.userFix(id, { apply: flags.apply ? apply : undefined });
  const { applied, ...rest } = fix;
  const command = `touchstone fix ${fix.problem} --user`;
  if (!isShown) print(...userFixLines(fix));
  if (flags.apply && fix.files.length === 0) remark('There is nothing to apply.');
  if (flags.json)
    printJson({ ...rest, scope: 'user', kind: 'rule', appliedAt: null, followUp: null, ...applied, changed });
  else if (changed) print('', `Applied. \`${command}\` follows it up, and --undo takes it out.`);
  else if (fix.files.length > 0 && !flags.apply) print('', `\`${command} --apply\` writes it.`);
}

async function takeOut(id: string, flags: FixFlags): Promise<void> {
  const confirm = (change: UserChange): boolean | Promise<boolean> => {
    const lines = [`Undo in your own files: ${oneLine(change.summary)}`, ...changeLines(change)];
    if (!flags.json) print(...lines);
    return !streams().stdin.isTTY || agreed('Take it out?', lines, flags);
  };
  const result = await touchstone.undoUserFix(id, { confirm });
  if (flags.json) printJson({ ...result, scope: 'user', kind: 'rule' });
  else if (result.undone) print('', 'Undone.');
}

export async function userFix(id: string, flags: FixFlags): Promise<ExitCode> {
  await (flags.undo ? takeOut : offer)(id, flags);
  return EXIT.done;
}
