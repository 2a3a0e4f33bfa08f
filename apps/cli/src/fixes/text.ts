import type { AppliedFix, Example, Fix } from '@touchstone/core';
import { describeRate, VERDICTS } from '@touchstone/core';
import { reachLines } from '../backtest/reach-text.js';
import { count, number, time } from '../terminal/format.js';
import { colour, fields, hang, oneLine, plain } from '../terminal/terminal.js';
import { firingLines } from './firings-text.js';
import { proposalLines } from './proposal-text.js';

const KINDS = { guard: 'Guard', check: 'Check', rule: 'Rule', none: 'Nothing to add' } as const;
const SHOWN = 5;
const WIDTH = 160;

function diffLine(line: string): string {
  if (/^(?:---|\+\+\+) /.test(line)) return colour.bold(line);
  if (line.startsWith('@@')) return colour.cyan(line);
  return line.startsWith('+') ? colour.green(line) : line.startsWith('-') ? colour.red(line) : line;
}

/** A diff, the files that it leaves out, and the notes. */
export function changeLines({ diff, files, notes }: Pick<Fix, 'diff' | 'files' | 'notes'>): string[] {
  const scripts = files.filter((file) => file.endsWith('.cjs'));
  const remarks = [...scripts.map((file) => `Not shown: ${file}, the fixed script that applies the rules.`), ...notes];
  return [
    ...(diff ? ['', ...plain(diff).replace(/\n$/, '').split('\n').map(diffLine)] : []),
    ...(remarks.length > 0 ? ['', ...remarks.map((text) => hang('', oneLine(text)))] : []),
  ];
}

function listed(lines: readonly string[], total: number): string[] {
  const shown = lines.slice(0, SHOWN).map((line) => hang('    ', line));
  return total > shown.length ? [...shown, `    and ${number(total - shown.length)} more`] : shown;
}

function exampleLine({ session, at, text }: Example): string {
  const characters = [...oneLine(text)];
  const where = `${oneLine(session).slice(0, 8)} ${time(at ?? '').slice(0, 10)}`;
  return `${colour.dim(where)}  ${characters.slice(0, WIDTH).join('')}${characters.length > WIDTH ? '…' : ''}`;
}

export function backtestLines(backtest: NonNullable<Fix['backtest']>, isProposed = false): string[] {
  const { caught, missed, otherMatches, examples, sessions, calls, logsGone, fromExcerpts } = backtest;
  const part = (label: string, kind: keyof typeof examples): string[] => [
    `  ${label}`,
    ...listed(examples[kind].map(exampleLine), backtest[kind]),
  ];
  const excerpts = fromExcerpts > 0 ? `; ${count(fromExcerpts, 'incident')} tested on stored excerpts` : '';
  return [
    '',
    colour.bold(`Backtest on ${count(calls, 'call')} in ${count(sessions, 'session')}`),
    ...part(`Would have caught ${number(caught)} of ${count(caught + missed, 'incident')}`, 'caught'),
    ...(missed > 0 ? part(`Would have missed ${number(missed)}`, 'missed') : []),
    ...part(
      isProposed
        ? `Would have fired ${count(otherMatches, 'other time')}`
        : `Would have stopped ${count(otherMatches, 'other call')}`,
      'otherMatches',
    ),
    ...(otherMatches > caught && !isProposed
      ? ['  That is more than it caught: make sure that you want those stopped too.']
      : []),
    ...(logsGone.length > 0 ? [`  ${count(logsGone.length, 'log is', 'logs are')} gone${excerpts}`] : []),
    ...listed(
      logsGone.map(({ path }) => oneLine(path)),
      logsGone.length,
    ),
    ...reachLines(backtest.logsOf).map((line) => hang('  ', line)),
    ...(logsGone.length === 0 && fromExcerpts > 0
      ? [`  ${count(fromExcerpts, 'incident was', 'incidents were')} tested on quotes alone.`]
      : []),
  ];
}

export function followUpLines({
  appliedAt,
  followUp: { before, after, verdict },
}: Pick<AppliedFix, 'appliedAt' | 'followUp'>): string[] {
  return [
    '',
    colour.bold(`Applied ${time(appliedAt)}: ${VERDICTS[verdict].label.toLowerCase()}`),
    ...fields([
      ['  Before', describeRate(before)],
      ['  After', describeRate(after)],
    ]),
    colour.dim('  Judged sessions with this problem, and 95% intervals.'),
  ];
}

export function fixHeading({ problem, project, title, kind, summary }: Fix): string[] {
  return [
    `${colour.cyan(problem)}  ${colour.dim(oneLine(project.root || project.name))}`,
    hang('  ', colour.bold(oneLine(title))),
    hang(`  ${colour.yellow(KINDS[kind])}: `, oneLine(summary), '    '),
  ];
}

/** A fix with its diff, its backtest and its follow-up. */
export function fixLines(fix: Fix): string[] {
  const others = fix.otherProjects.map(({ name }) => oneLine(name)).join(', ');
  return [
    ...fixHeading(fix),
    ...changeLines(fix),
    ...(fix.backtest ? backtestLines(fix.backtest, Boolean(fix.proposal?.backtest)) : []),
    ...(fix.proposal ? proposalLines(fix.proposal) : []),
    ...(fix.applied ? followUpLines(fix.applied) : []),
    ...(fix.firings ? ['', ...firingLines(fix.firings)] : []),
    ...(others
      ? ['', hang('', `It also occurs in ${others}. Each project gets a fix of its own, with --project.`)]
      : []),
  ];
}

/** The public JSON of a fix. */
export function fixJson({ applied, ...fix }: Fix): object {
  return { ...fix, appliedAt: applied?.appliedAt ?? null, followUp: applied?.followUp ?? null };
}
