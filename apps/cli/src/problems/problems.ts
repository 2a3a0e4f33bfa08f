import type { CorrectedProblem, RateKey, RegroupRequest } from '@touchstone/core';
import type { Command } from 'commander';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import * as findings from '../findings/findings.js';
import { LISTED_FINDINGS } from '../findings/text.js';
import { print, printJson, streams } from '../terminal/terminal.js';
import { overviewLines, problemDetail, problemJson, problemSummary, ratesLines, standInNote } from './text.js';

export interface ProblemsFlags extends RegroupRequest {
  readonly project?: string;
  readonly since?: Date;
  readonly limit?: number;
  readonly all?: boolean;
  readonly by?: RateKey;
  readonly regroup?: boolean;
  readonly agent?: readonly string[];
  readonly yes?: boolean;
  readonly json?: boolean;
}

const LISTED = 20;

async function showOne(id: string, flags: ProblemsFlags): Promise<void> {
  const problem = await touchstone.problem(id, flags);
  const limit = flags.limit ?? (streams().stdout.isTTY ? LISTED_FINDINGS : undefined);
  if (flags.json) printJson({ problems: [problemJson(problem)] });
  else
    print(
      problemDetail(problem, limit).join('\n'),
      `\`touchstone propose ${problem.id}\` writes and tests a remedy, and \`touchstone fix ${problem.id}\` shows it.`,
    );
}

async function list(flags: ProblemsFlags, more: object = {}): Promise<void> {
  const overview = await touchstone.problems({ ...flags, limit: flags.limit ?? (flags.json ? undefined : LISTED) });
  const { findings, ungrouped = 0, rates } = overview;
  if (flags.json)
    printJson({
      problems: overview.problems.map(problemJson),
      ungrouped,
      note: standInNote(ungrouped)[0],
      rates,
      ...more,
    });
  else if (flags.by && rates?.length) print(...ratesLines(flags.by, rates, overview.problems));
  else if (overview.total > 0) print(...overviewLines(overview, flags.all));
  else if (findings.new + findings.confirmed > 0) print('No problem matches.');
  else if (findings.dismissed > 0) print('No problems: every finding has been dismissed.');
  else print('No problems yet. `touchstone judge` looks for findings.');
}

export async function problems(id: string | undefined, flags: ProblemsFlags, command: Command): Promise<ExitCode> {
  if (id !== undefined && (flags.regroup || flags.by))
    command.error('error: --regroup and --by are for all problems; leave the id out.');
  if (flags.regroup && flags.since) command.error('error: --regroup is for findings of any age; leave --since out.');
  if (flags.agent && !flags.regroup)
    command.error('error: --agent is for --regroup; `problems --by agent` gives the rates of each agent.');
  if (flags.regroup) return (await import('./regroup.js')).regroup(flags, (more) => list(flags, more));
  await (id === undefined ? list(flags) : showOne(id, flags));
  return EXIT.done;
}

/** `problems` takes `--json` too, and so gets it wherever it stands. */
const flagsOf = (command: Command): { readonly json?: boolean } => command.optsWithGlobals();

function showCorrected(problem: CorrectedProblem, command: Command, done: string): ExitCode {
  const listed = 'title' in problem ? [problem] : [];
  if (flagsOf(command).json) printJson({ id: problem.id, problems: listed.map(problemJson) });
  else print(...listed.flatMap(problemSummary), `${done} \`problems --regroup\` keeps it so.`);
  return EXIT.done;
}

export async function merge(id: string, others: string[], _: object, command: Command): Promise<ExitCode> {
  return showCorrected(await touchstone.mergeProblems([id, ...others]), command, 'Merged.');
}

export async function move(finding: string, to: string, _: object, command: Command): Promise<ExitCode> {
  return showCorrected(await touchstone.moveFinding(finding, to), command, 'Moved.');
}

export async function rename(id: string, words: string[], _: object, command: Command): Promise<ExitCode> {
  return showCorrected(await touchstone.renameProblem(id, words.join(' ')), command, 'Renamed.');
}

const asProblems = (ids: string[]): string[] => ids.map((id) => id.replace(/^p?/i, 'p'));

export const confirm = (ids: string[], _: object, command: Command): Promise<ExitCode> =>
  findings.confirm(asProblems(ids), flagsOf(command));
export const dismiss = (ids: string[], _: object, command: Command): Promise<ExitCode> =>
  findings.dismiss(asProblems(ids), flagsOf(command));
