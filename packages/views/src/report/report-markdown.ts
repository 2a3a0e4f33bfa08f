import { describeRate, type SessionRate, TAKEN_OUT, VERDICTS } from '../follow-up.js';
import { count, markdownTable, plural, markdownText as text, words } from '../format.js';
import type { Report, ReportFix, ReportProblem, ReportQuote } from './report.js';
import * as wording from './wording.js';

// No line starts with a stored text, which could make a list or a rule of it.

const BAR_WIDTH = 20;

function bar(share: number): string {
  const filled = share > 0 ? Math.max(1, Math.round(share * BAR_WIDTH)) : 0;
  return '█'.repeat(filled).padEnd(BAR_WIDTH, '░');
}

/** Lines of a label, a bar and figures. The rows hold no stored text, so they cannot close the fence. */
function chart(rows: readonly (readonly [label: string, share: number, figures: string])[]): string[] {
  const width = Math.max(...rows.map(([label]) => label.length));
  const lines = rows.map(([label, share, figures]) => `${label.padEnd(width)}  ${bar(share)}  ${figures}`);
  return rows.length > 0 ? [['```text', ...lines, '```'].join('\n')] : [];
}

const code = (command: string): string => `\`${command.replace(/[^\w -]/g, '')}\``;

function summaryText(summary: string): string {
  const spaced = (prose: string): string => prose.replace(/\s+/g, ' ').replace(/\S(?:.*\S)?/, (inner) => text(inner));
  return wording
    .codeSpans(summary.trim())
    .map((part) => (part.isCode ? `\`${part.text}\`` : spaced(part.text)))
    .join('');
}

const advice = ({ text: sentence, command }: wording.Advice): string =>
  command ? `${text(sentence)} ${code(command)}` : text(sentence);

const quotes = (all: readonly ReportQuote[]): string =>
  all.map((quote) => `> “${text(quote.text)}” — ${text(quote.source)}`).join('\n>\n');

function problemBlocks(problem: ReportProblem, rank: number, report: Report): string[] {
  const { title, dimension, expectation, examples, fix } = problem;
  return [
    `### ${rank}. ${text(title)}`,
    text([...wording.problemFacts(problem, report), words(dimension)].join(' · ')),
    ...(expectation ? ['Expected:', quotes([expectation])] : []),
    ...examples.flatMap((example) => [`On ${text(wording.occasion(example))}:`, quotes(example.quotes)]),
    `**${wording.fixLabel(problem)}:** ${summaryText(fix.summary)} (${code(wording.fixCommand(problem))})`,
  ];
}

function fixBlocks({ title, summary, project, appliedOn, followUp, takenOut }: ReportFix): string[] {
  const row = (name: string, rate: SessionRate) => [name, rate.rate ?? 0, describeRate(rate)] as const;
  return [
    `### ${text(title)}`,
    `**${(takenOut ? TAKEN_OUT : VERDICTS[followUp.verdict]).label}.** Applied in ${text(project)} on ${wording.date(appliedOn)}: ${summaryText(summary)}`,
    ...(takenOut ? [TAKEN_OUT.note] : chart([row('Before', followUp.before), row('After', followUp.after)])),
  ];
}

function trendBlocks({ weeks, dimensions, totals }: Report): string[] {
  const most = Math.max(...weeks.map(({ rate }) => rate ?? 0)) || 1;
  const byWeek = chart(
    weeks.map((week) => [
      week.monday,
      (week.rate ?? 0) / most,
      week.rate === null
        ? 'no judged session'
        : `${wording.weekRate(week)}  (${count(week.findings)} in ${plural(week.sessions, 'session')})`,
    ]),
  );
  const byDimension = dimensions.map(({ dimension, findings }) => [
    words(dimension),
    bar(findings / totals.findings),
    count(findings),
  ]);
  return [
    ...(weeks.length > 0 ? ['Findings per judged session, by week:', ...byWeek] : []),
    ...(dimensions.length > 0
      ? [markdownTable(['Dimension', 'Share', 'Findings'], byDimension, (column) => column === 2)]
      : []),
  ];
}

/** A report as Markdown, with charts that read as text. */
export function reportMarkdown(report: Report): string {
  const warnings = (report.warnings ?? []).map((warning) => `> **Warning:** ${summaryText(warning)}`);
  const spend = wording.spendRows(report);
  const blocks = [
    `# Touchstone report: ${text(wording.subject(report))}`,
    text(wording.byline(report)),
    ...(warnings.length > 0 ? [[`> **${wording.warningsTitle(report)}**`, ...warnings].join('\n>\n')] : []),
    wording
      .headlines(report)
      .map(({ label, value, note }) => `- ${label}: **${value}** (${note})`)
      .join('\n'),
    '## Coverage',
    advice(wording.coverageAdvice(report)),
    ...chart(wording.coverageRows(report).map(({ name, share, sessions }) => [name, share, count(sessions)])),
    ...wording.coverageNotes(report).map((note) => text(note)),
    ...(report.team
      ? ['## Team', wording.TEAM_NOTE, markdownTable(...wording.teamTable(report), (column) => column > 1)]
      : []),
    '## Top problems',
    advice(wording.problemsAdvice(report)),
    ...report.problems.flatMap((problem, index) => problemBlocks(problem, index + 1, report)),
    '## Trends',
    wording.trendsNote(report),
    ...trendBlocks(report),
    ...(report.rates?.length
      ? [
          '## Agents and models',
          wording.RATES_NOTE,
          markdownTable(wording.RATES_HEADER, wording.rateRows(report), (column) => column > 0),
        ]
      : []),
    '## Fixes and their effect',
    advice(wording.fixesAdvice(report)),
    ...report.fixes.flatMap(fixBlocks),
    '## Spend',
    wording.spendNote(report),
    ...(spend.length > 0 ? [markdownTable(wording.SPEND_HEADER, spend, (column) => column > 0)] : []),
    '---',
    wording.SMALL_PRINT,
  ];
  return `${blocks.join('\n\n')}\n`;
}
