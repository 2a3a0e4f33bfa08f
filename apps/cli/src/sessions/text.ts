import type { SessionFinding, SessionPage, SessionRow, SessionStep } from '@touchstone/core';
import { describeFiring, describeFold, speakerOf } from '@touchstone/views';
import { highlight } from '../findings/text.js';
import { count, number, time } from '../terminal/format.js';
import { colour, fields, hang, oneLine } from '../terminal/terminal.js';

const MOST_STEPS_NAMED = 30;

function standing({ log, person = '', judged, findings }: SessionRow): string {
  const found = judged ? (findings > 0 ? count(findings, 'finding') : 'no findings') : 'not judged';
  return found + { here: '', gone: ', log gone', imported: `, imported from ${oneLine(person)}` }[log];
}

/** A session in a list. */
export function sessionSummary(row: SessionRow): string[] {
  const at = row.lastActiveAt ?? row.startedAt;
  const facts = [row.project.name, row.agent, at && time(at)].flatMap((fact) => (fact ? oneLine(fact) : []));
  return [
    `${colour.cyan(oneLine(row.id))}  ${colour.dim(facts.join(', '))}  ${(row.findings > 0 ? colour.yellow : colour.dim)(standing(row))}`,
    ...(row.title ? [hang('  ', oneLine(row.title))] : []),
    ...(row.excerpt ? [hang(colour.dim('  found: '), oneLine(row.excerpt))] : []),
    '',
  ];
}

function findingLines({ id, dimension, mark, title, diverged, fix, problem, quotes, step }: SessionFinding): string[] {
  const line = (text: string): string => hang(colour.yellow('  ┃ '), text, colour.yellow('  ┃ '));
  return [
    line(`${colour.yellow('Finding')} ${colour.cyan(id)}  ${dimension}${mark ? `  [${mark}]` : ''}`),
    line(colour.bold(oneLine(title))),
    line(oneLine(diverged)),
    ...(step === null ? quotes.map((quote) => line(`"${oneLine(quote)}"`)) : []),
    line(`Fix: ${colour.green(oneLine(fix))}`),
    ...(problem ? [line(`Problem ${colour.cyan(problem.id)}: ${oneLine(problem.title)}`)] : []),
  ];
}

function stepNumbers(steps: readonly number[]): string {
  const rest = steps.length - MOST_STEPS_NAMED;
  return `step${steps.length > 1 ? 's' : ''} ${steps.slice(0, MOST_STEPS_NAMED).join(', ')}${rest > 0 ? ` and ${number(rest)} more` : ''}`;
}

/** What a session is, and where its findings and firings are. A finding that has no step is given here in full. */
export function sessionHeading({ session, notice, findings, firings, matches }: SessionPage): string[] {
  const { id, project, agent, model, startedAt, lastActiveAt } = session;
  const placed = findings.flatMap(({ step, mark }) => (step && mark !== 'dismissed' ? step : []));
  const firedAt = (backtest: boolean): string | undefined => {
    const steps = new Set(firings.flatMap((one) => (Boolean(one.backtest) === backtest ? one.step : [])));
    return steps.size > 0 ? `at ${stepNumbers([...steps])}` : undefined;
  };
  const times = new Set([startedAt, lastActiveAt].flatMap((at) => (at ? time(at) : [])));
  return [
    colour.bold(`Session ${oneLine(id)}`),
    ...fields([
      ['Project', oneLine(project.name)],
      ['Agent', oneLine([agent, model].filter(Boolean).join(', ')) || undefined],
      ['When', [...times].join(' to ') || undefined],
      [
        'Findings',
        session.judged
          ? `${session.findings || 'none'}${placed.length > 0 ? `, at ${stepNumbers(placed)}` : ''}`
          : 'not judged yet',
      ],
      ['Checks fired', firedAt(false)],
      ['Would fire', firedAt(true)],
      ['Search', matches && (matches.length > 0 ? `found at ${stepNumbers(matches)}` : 'no step holds these words')],
    ]),
    '',
    ...(notice ? [hang('', colour.yellow(oneLine(notice))), ''] : []),
    ...findings.flatMap((finding) => (finding.step === null ? [...findingLines(finding), ''] : [])),
  ];
}

/** Every line of the log's own text stands behind a bar, so that it cannot pass for a step or a finding. */
export function stepLines(step: SessionStep, { findings }: SessionPage): string[] {
  const { kind, label, text, quotes, folded, firings, at, failed } = step;
  const bar = colour.dim('  │ ');
  const title = [speakerOf(step), oneLine(label)]
    .filter(Boolean)
    .join(kind === 'call' || kind === 'result' ? ' ' : ', ');
  const paint = kind === 'person' ? colour.bold : failed ? colour.red : kind === 'message' ? colour.cyan : colour.dim;
  return [
    `${colour.dim(`[${step.number}]`)} ${paint(title)}${at && kind === 'person' ? colour.dim(`  ${time(at)}`) : ''}`,
    ...(text ? [hang(bar, highlight(text, quotes), bar)] : []),
    ...(folded ? [colour.dim(`  └ ${describeFold(folded)} folded`)] : []),
    ...firings.map((firing) => colour.green(`  ┃ ${oneLine(describeFiring(firing))}`)),
    ...findings.flatMap((finding) => (finding.step === step.number ? findingLines(finding) : [])),
    '',
  ];
}
