import { describeCheck, type Proposal, type Proposed, type TriedCheck } from '@touchstone/core';
import { count, number } from '../terminal/format.js';
import { colour, hang, oneLine } from '../terminal/terminal.js';

const ACTS = { block: 'blocks', ask: 'asks', remind: 'reminds' };

const standingOf = ({ standing, check }: TriedCheck): string =>
  standing === 'dropped' ? 'dropped' : ACTS[check.action];

function figures({ caught, otherFirings, perHundredSessions }: TriedCheck, incidents: number): string {
  return `catches ${number(caught.length)} of ${count(incidents, 'incident')}; ${count(otherFirings, 'other firing')}; fires ${number(Math.round(perHundredSessions))} times in 100 sessions`;
}

/** A check with what history, and then a model, says of it. */
export function triedLines(tried: TriedCheck, incidents: number): string[] {
  const { check, reason, sample } = tried;
  return [
    hang(`  ${colour.yellow(oneLine(check.id))} (${standingOf(tried)}): `, oneLine(describeCheck(check)), '    '),
    hang('    Counted: ', figures(tried, incidents), '      '),
    ...(sample
      ? [
          hang(
            "    A model's opinion: ",
            `${number(sample.warranted)} of ${number(sample.size)} sampled other firings were warranted`,
            '      ',
          ),
        ]
      : []),
    ...(sample?.falseAlarms.slice(0, 2) ?? []).map(({ session, reasoning }) =>
      hang(`      ${colour.dim(oneLine(session).slice(0, 8))}  not warranted: `, oneLine(reasoning), '        '),
    ),
    hang('    ', oneLine(reason)),
  ];
}

/** Who wrote a proposal and why, and how each of its checks fared. */
export function proposalLines({ model, proposedAt, revisions, reasoning, checks, findingIds }: Proposal): string[] {
  return [
    '',
    colour.bold(
      `Proposed by ${oneLine(model)} on ${proposedAt.slice(0, 10)}${revisions > 0 ? `, after ${count(revisions, 'revision')}` : ''}`,
    ),
    ...(reasoning ? [hang('  ', oneLine(reasoning))] : []),
    ...checks.flatMap((tried) => triedLines(tried, findingIds.length)),
  ];
}

/** A new proposal in a few lines. */
export function proposedLines({ problemId, title, project, checks, findingIds, instruction }: Proposed): string[] {
  return [
    `${colour.cyan(problemId)}  ${colour.dim(oneLine(project.name))}`,
    hang('  ', colour.bold(oneLine(title))),
    ...checks.map((tried) =>
      hang(
        `  ${colour.yellow('Check')} ${oneLine(tried.check.id)} (${standingOf(tried)}): `,
        tried.standing === 'dropped' ? oneLine(tried.reason) : figures(tried, findingIds.length),
        '    ',
      ),
    ),
    ...(instruction ? [hang(`  ${colour.yellow('Instruction')}: `, oneLine(instruction.text), '    ')] : []),
    ...(checks.length === 0 && !instruction ? ['  The model found nothing to add.'] : []),
    '',
  ];
}
