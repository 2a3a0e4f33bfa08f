import { describeExtent, describeRate, JOINED_BY_WORDS } from '../follow-up.js';
import { compact, count, dollars, percent, plural, UNKNOWN } from '../format.js';
import type { Report, ReportProblem, ReportSpend, ReportWeek } from './report.js';

// What a report says, as plain text, so that both formats say the same.

/** A sentence, and a command that follows it. */
export interface Advice {
  readonly text: string;
  readonly command?: string;
}

const longDay = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

export const date = (day: string): string => (Number.isNaN(Date.parse(day)) ? UNKNOWN : longDay.format(new Date(day)));

export const subject = ({ project }: Report): string => project ?? 'All projects';

function period({ since, until }: Report): string {
  if (since && until) return `${date(since)} to ${date(until)}`;
  if (since) return `Since ${date(since)}`;
  return until ? `Up to ${date(until)}` : 'All time';
}

export function byline(report: Report): string {
  const judge = report.models.length > 0 ? [`judged by ${report.models.join(', ')}`] : [];
  return [period(report), ...judge, `made on ${date(report.madeOn)}`].join(' · ');
}

export function warningsTitle({ project, since, until }: Report): string {
  return `This report may be incomplete${project !== null || since || until ? ' (these warnings cover all projects and periods)' : ''}`;
}

export function headlines({ coverage, totals, fixes, team }: Report): { label: string; value: string; note: string }[] {
  const standing = fixes.filter(({ takenOut }) => !takenOut);
  const helped = standing.filter(({ followUp }) => followUp.verdict === 'better').length;
  const unread = !coverage.unreadable
    ? `${count(coverage.unread)} unread`
    : coverage.unread > 0
      ? `${count(coverage.unread)} or more unread`
      : 'some may be unread';
  const automated = coverage.automated?.judged ? `${count(coverage.automated.judged)} automated, ` : '';
  return [
    {
      label: 'Sessions judged',
      value: count(coverage.judged),
      note: automated + unread + (team ? ' on this machine' : ''),
    },
    { label: 'Findings', value: count(totals.findings), note: `in ${plural(totals.sessionsWithFindings, 'session')}` },
    { label: 'Problems', value: count(totals.problems), note: `${count(totals.recurring)} recurring` },
    { label: 'Fixes applied', value: count(standing.length), note: `${count(helped)} shown to help` },
  ];
}

export function coverageAdvice({ coverage, since, until, warnings, team }: Report): Advice {
  const { judged, partlyJudged, unread, unreadBytes, unreadable } = coverage;
  const all = judged + unread;
  if (all === 0 && unreadable) return { text: 'No session was found in the logs that could be read.' };
  if (all === 0) {
    return since || until
      ? { text: 'No session was found in this period. Try an earlier --since or a later --until.' }
      : { text: 'No session was found. To see what Touchstone does, on sample sessions:', command: 'touchstone demo' };
  }
  const lead = `${count(judged)} of ${plural(all, 'session')} judged${unreadable || team ? '' : ` (${percent(judged, all)})`}`;
  const caveat = unreadable
    ? ' Some logs could not be read, so there may be more.'
    : warnings?.length
      ? ' See the warning above.'
      : '';
  if (unread + partlyJudged === 0)
    return { text: `${lead}.${caveat || ` Nothing is unread${team ? ' on this machine' : ''}.`}` };
  const partly = partlyJudged > 0 ? `, ${count(partlyJudged)} of them only in part` : '';
  const size =
    unreadBytes < 1000
      ? plural(unreadBytes, 'byte')
      : `${compact(unreadBytes).replace('B', 'G').replace(/[KMG]/, ' $&')}B`;
  return {
    text: `${lead}${partly}.${caveat} The report says nothing of the ${size} still unread. To judge the rest:`,
    command: 'touchstone judge',
  };
}

/** The sessions by who ran them. There are none beside a log that could not be read, as the whole is unknown. */
export function coverageRows({ coverage }: Report): { name: string; sessions: number; share: number }[] {
  const { judged, unread, automated } = coverage;
  const rows: [string, number][] =
    automated && automated.judged + automated.unread > 0
      ? [
          ['Judged, run by a person', judged - automated.judged],
          ['Judged, automated', automated.judged],
          ['Unread, run by a person', unread - automated.unread],
          ['Unread, automated', automated.unread],
        ]
      : [
          ['Judged', judged],
          ['Unread', unread],
        ];
  if (judged + unread === 0 || coverage.unreadable) return [];
  return rows.map(([name, sessions]) => ({ name, sessions, share: sessions / (judged + unread) }));
}

export function coverageNotes({ coverage: { automated, withoutInstructions }, totals, team }: Report): string[] {
  const notes: string[] = [];
  if (team)
    notes.push(
      'The judged sessions are the whole team’s, and the unread ones only this machine’s. The next section has everyone’s.',
    );
  if (automated?.judged) {
    const share =
      totals.findings > 0 ? `, with ${count(automated.findings)} of the ${plural(totals.findings, 'finding')}` : '';
    notes.push(`A program ran ${count(automated.judged)} of the judged sessions${share}.`);
  }
  if (withoutInstructions) {
    notes.push(
      `${plural(withoutInstructions, 'session')} ${withoutInstructions === 1 ? 'was' : 'were'} judged without any instruction file, such as CLAUDE.md or AGENTS.md, so only rules from the conversation itself were checked.`,
    );
  }
  return notes;
}

export function problemsAdvice({ coverage, totals, problems, warnings, ungrouped, ungroupedImported }: Report): Advice {
  if (coverage.judged === 0) return { text: 'Problems appear here once sessions have been judged.' };
  if (problems.length === 0) {
    const judged = plural(coverage.judged, 'judged session');
    return warnings?.length
      ? { text: `No problem is on record for ${judged}, but some may have been missed. See the warning above.` }
      : { text: `No problem was found in ${judged}.` };
  }
  const standIn = ungrouped
    ? ` No model has grouped ${plural(ungrouped, 'finding')} yet, so shared words stand in.`
    : '';
  const joined = ungroupedImported ? ` ${JOINED_BY_WORDS}` : '';
  const text = `Those that recur come first, ranked by how harmful, how often and how lately.${standIn}${joined}`;
  if (totals.problems === problems.length) return { text };
  return {
    text: `${text} These are the first ${problems.length} of ${count(totals.problems)}. For the rest:`,
    command: 'touchstone problems',
  };
}

export function problemFacts(problem: ReportProblem, { project }: Report): string[] {
  const { firstDay, lastDay, recoveryTurns, projects } = problem;
  return [
    describeExtent(problem),
    ...(problem.share && problem.sessions > 1
      ? [`${percent(Math.round(problem.share * 100) || problem.share * 100, 100)} of sessions`]
      : []),
    ...(problem.trend && problem.trend !== 'unclear' ? [problem.trend] : []),
    ...(problem.severity ? [`${problem.severity} severity`] : []),
    firstDay === lastDay ? date(lastDay) : `${date(firstDay)} to ${date(lastDay)}`,
    ...(recoveryTurns > 0 ? [`${plural(recoveryTurns, 'turn')} spent recovering`] : []),
    ...(project === null ? [projects.length > 3 ? plural(projects.length, 'project') : projects.join(', ')] : []),
  ];
}

export const fixCommand = ({ id, fix }: ReportProblem): string => fix.command ?? `touchstone fix ${id}`;

export const fixLabel = ({ fix }: ReportProblem): string => (fix.applied ? 'Fix applied' : 'Suggested fix');

export const weekRate = ({ rate }: ReportWeek): string => (rate === null ? UNKNOWN : rate.toFixed(2));

export function trendsNote({ weeks, sessionsNotCharted }: Report): string {
  if (weeks.length === 0) return 'Trends appear here once there are judged sessions with dates.';
  const rest = sessionsNotCharted > 0 ? ` Not charted: ${plural(sessionsNotCharted, 'older or undated session')}.` : '';
  return `A session counts in the week in which it began. A week with few sessions says little.${rest}`;
}

export function fixesAdvice({ fixes, problems: [first] }: Report): Advice {
  if (fixes.length > 0) {
    return {
      text: 'The share of judged sessions with the problem, and its 95% interval, over all that has been judged.',
    };
  }
  const text = 'No fix has been applied.';
  return first ? { text: `${text} To see one for the top problem:`, command: fixCommand(first) } : { text };
}

export const RATES_HEADER = ['Agent or model', 'Sessions with a finding'];
export const RATES_NOTE =
  'Brackets hold 95% intervals. This is no experiment: each agent and model was given other work, at other times, so a difference need not be theirs.';

export const rateRows = ({ rates = [] }: Report): string[][] =>
  rates.map(({ by, name, rate }) => [`${by === 'agent' ? 'Agent' : 'Model'}: ${name}`, describeRate(rate)]);

export const TEAM_NOTE =
  'A column for a problem counts the sessions that had it. Unread sessions are of any period, as of each export. Teammates’ quotes could not be checked against a log here. This measures the agents’ work and not the people’s: each had other tasks and perhaps another judge, and whoever objects more often has more findings.';

/** The team's table, with a column for each of the most pressing recurring problems. */
export function teamTable({ team = [], problems }: Report): [header: string[], rows: string[][]] {
  const compared = problems.filter(({ id }) => team.some((person) => person.problems.some((one) => one.id === id)));
  const columns = compared.map((problem) => `Problem ${problems.indexOf(problem) + 1}`);
  return [
    ['Person', 'Exported', 'Unread', 'Sessions with a finding', ...columns],
    team.map(({ name, exportedOn, unread, rate, problems: own }) => [
      name,
      exportedOn ? date(exportedOn) : 'this machine',
      count(unread),
      describeRate(rate),
      ...compared.map(({ id }) => count(own.find((one) => one.id === id)?.sessions ?? 0)),
    ]),
  ];
}

export const occasion = ({ day, person }: ReportProblem['examples'][number]): string =>
  person ? `${date(day)}, from ${person}` : date(day);

export const SPEND_HEADER = ['Model', 'Calls', 'Tokens in', 'Tokens out', 'Cost'];

const sumOf = (spend: readonly ReportSpend[], field: Exclude<keyof ReportSpend, 'model'>): number =>
  spend.reduce((sum, row) => sum + row[field], 0);

export function spendRows({ spend }: Report): string[][] {
  const row = (name: string, models: readonly ReportSpend[]): string[] => {
    const cost = sumOf(models, 'costUsd');
    const counts = (['calls', 'inputTokens', 'outputTokens'] as const).map((field) => count(sumOf(models, field)));
    const priced = cost > 0 && cost < 0.001 ? 'under $0.001' : dollars(cost);
    return [name, ...counts, cost === 0 && sumOf(models, 'unpricedCalls') > 0 ? 'no price' : priced];
  };
  return [...spend.map((model) => row(model.model, [model])), ...(spend.length > 1 ? [row('Total', spend)] : [])];
}

export function spendNote({ spend, project, since, until, team }: Report): string {
  const bounded = since || until;
  if (spend.length === 0)
    return `No model was called${team ? ' from this machine' : ''}${bounded ? ' in this period' : ''}.`;
  const [estimated, unpriced] = [sumOf(spend, 'estimatedCalls'), sumOf(spend, 'unpricedCalls')];
  return [
    bounded ? 'What judging cost in this period, whenever the sessions took place.' : 'What judging cost.',
    team && 'An export holds no spend, so this is only this machine’s.',
    project !== null && 'This is for all projects: one call can judge several, so spend cannot be split by project.',
    estimated > 0 && `The figures of ${plural(estimated, 'call')} are estimates.`,
    unpriced > 0 && `The cost leaves out ${plural(unpriced, 'call')} to a model with no price.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const SMALL_PRINT =
  'Findings are a model’s judgement, and can be wrong. Each quote was checked against its log, and the counting is done by code. Dismissed findings are left out. Secrets and personal data are masked by pattern, so read the quotes before you pass this on.';

/** Only plain characters, and never beside another backtick, so that a span cannot be made to end elsewhere. */
const SPAN = /(?<!`)`([\w@%+=:,./*~-][\w@%+=:,./*~ -]*)`(?!`)/;

/** Splits a fix's summary into prose and the commands or paths that it has in backticks. */
export function codeSpans(summary: string): { readonly text: string; readonly isCode: boolean }[] {
  return summary.split(SPAN).map((text, index) => ({ text, isCode: index % 2 === 1 }));
}
