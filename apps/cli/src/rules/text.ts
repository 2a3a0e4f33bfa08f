import { type Audit, type AuditedRule, describeCheck, type RuleOffer, type TriedCheck } from '@touchstone/core';
import { count, number } from '../terminal/format.js';
import { colour, hang, oneLine, table } from '../terminal/terminal.js';

const WIDTH = 56;
const DETAILED = 5;
const ACTS = { block: 'blocks', ask: 'asks', remind: 'reminds' };

function cut(text: string, width: number): string {
  const characters = [...oneLine(text)];
  return characters.length > width ? `${characters.slice(0, width - 1).join('')}…` : characters.join('');
}

const placeOf = ({ file, line }: Pick<AuditedRule, 'file' | 'line'>): string => `${oneLine(file)}:${line}`;
const wordsOf = ({ quote }: AuditedRule): string => cut(quote.replace(/^\s*(?:[-*]|#+) |\*\*|```\w*/gm, ''), WIDTH);

function countedLines(rules: readonly AuditedRule[]): string[] {
  const rows = rules.map((rule) => [
    placeOf(rule),
    wordsOf(rule),
    rule.onlyForbids ? '-' : number(rule.applied ?? 0),
    number(rule.broken ?? 0),
    `${number(rule.sessions.broken ?? 0)} of ${number(rule.sessions.counted)}${rule.sessions.unknown > 0 ? '?' : ''}`,
    number(rule.findings.length),
    number(rule.tokens),
  ]);
  const unknown = Math.max(...rules.map(({ sessions }) => sessions.unknown));
  const notes = [
    'Sessions: those that broke the rule, of those that had it in these words, by their logs or by git.',
    unknown > 0 &&
      `?: for up to ${count(unknown, 'session')}, neither the log nor git can tell whether the rule was there. They are counted.`,
    rules.some(({ onlyForbids }) => onlyForbids) &&
      '-: the checks of this rule see only its breaches, so there is no count of the times that it was kept.',
  ];
  return [
    ...table(['Where', 'Rule', 'Applied', 'Broken', 'Sessions', 'Findings', 'Tokens'], rows, 2),
    ...notes.flatMap((note) => (note ? colour.dim(hang('', note)) : [])),
    '',
  ];
}

function detailLines(rule: AuditedRule): string[] {
  const { checks, examples, findings, without, sessions, onlyForbids } = rule;
  const of = onlyForbids ? '' : ` of ${number(without?.applied ?? 0)}`;
  return [
    `${colour.cyan(placeOf(rule))}  ${wordsOf(rule)}`,
    ...checks.map((check) => hang('  Check: ', oneLine(describeCheck(check)), '    ')),
    ...examples
      .slice(0, 1)
      .map(({ session, text }) => `  Latest: ${colour.dim(oneLine(session).slice(0, 8))}  ${cut(text, 90)}`),
    ...(without?.applied
      ? [
          `  Not counted: ${number(without.broken)}${of} would have broken it in ${count(sessions.without, 'session')} without these words`,
        ]
      : []),
    ...(findings.length > 0 ? [hang('  Cited by: ', findings.join(', '))] : []),
  ];
}

export function auditLines({ project, sessions, logsGone, files, rules }: Audit): string[] {
  const counted = rules.filter(({ broken }) => broken !== null);
  const rest = rules.filter(({ broken }) => broken === null);
  const detailed = rules.filter(
    ({ broken, findings, without }, index) => (broken && index < DETAILED) || without?.broken || findings.length > 0,
  );
  const faulty = rules.filter(({ faults }) => faults.length > 0).map(placeOf);
  const gone = logsGone > 0 ? `; ${count(logsGone, 'more has', 'more have')} no log here` : '';
  const restRows = rest.map((rule) => [
    placeOf(rule),
    wordsOf(rule),
    number(rule.findings.length),
    number(rule.tokens),
  ]);
  return [
    colour.bold(`The rules of ${oneLine(project.name)}, over ${count(sessions, 'session')}${gone}`),
    ...files.map(({ path, tokens, model, readAt = '', dropped }) => {
      const found = count(rules.filter(({ file }) => file === path).length, 'rule');
      const reading = model ? `${found}, as ${oneLine(model)} read it on ${readAt.slice(0, 10)}` : 'not read yet';
      const lost = dropped > 0 ? `; dropped ${count(dropped, 'quote')} that it does not hold` : '';
      return hang('', `${oneLine(path)}: about ${count(tokens, 'token')}; ${reading}${lost}.`);
    }),
    '',
    ...(counted.length > 0 ? countedLines(counted) : []),
    ...(rest.length > 0
      ? [colour.bold('No check covers these'), ...table(['Where', 'Rule', 'Findings', 'Tokens'], restRows, 2), '']
      : []),
    ...(detailed.length > 0 ? [...detailed.flatMap(detailLines), ''] : []),
    ...(faulty.length > 0
      ? [hang('', `A check for ${faulty.join(', ')} was refused or fails its own example: --json says why.`)]
      : []),
  ];
}

function triedLines({ check, standing, fired, perHundredSessions, sample }: TriedCheck): string[] {
  const verdict = {
    earned: '',
    reminds: ' That is under 80%, so it only reminds.',
    dropped: ' That is under half, so it is dropped.',
  }[standing];
  return [
    hang(
      `  ${colour.yellow(oneLine(check.id))} (${standing === 'dropped' ? standing : ACTS[check.action]}): `,
      oneLine(describeCheck(check)),
      '    ',
    ),
    `    Counted: ${count(fired, 'firing')}, or ${number(Math.round(perHundredSessions))} in 100 sessions`,
    hang(
      "    A model's opinion: ",
      `${number(sample?.warranted ?? 0)} of ${number(sample?.size ?? 0)} sampled firings were warranted.${verdict}`,
      '      ',
    ),
    ...(sample?.falseAlarms.slice(0, 2) ?? []).map(({ session, reasoning }) =>
      hang(`      ${colour.dim(oneLine(session).slice(0, 8))}  not warranted: `, oneLine(reasoning), '        '),
    ),
  ];
}

export function offerLines(offer: RuleOffer): string[] {
  return [
    `${colour.cyan(placeOf(offer))}  broken ${count(offer.broken ?? 0, 'time')}`,
    hang('  ', colour.bold(cut(offer.quote, 300))),
    ...(offer.checks.length > 0 ? offer.checks.flatMap(triedLines) : ['  Its checks have not been tested.']),
  ];
}
