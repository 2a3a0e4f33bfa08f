import { describeRate, type SessionRate, TAKEN_OUT, VERDICTS } from '../follow-up.js';
import { count, percent, plural, words } from '../format.js';
import { bar, intervalBar, trendCharts } from './charts.js';
import { type Content, html, type Markup } from './markup.js';
import type { Report, ReportFix, ReportProblem, ReportQuote } from './report.js';
import { STYLE } from './report-style.js';
import * as wording from './wording.js';

const LOGO = html`<svg width="24" height="24" aria-hidden="true"><rect width="24" height="24" rx="7" fill="#2b2e33"/><path d="M7 16.5 13 7.5M12.5 16.5 17 9.75" stroke="#e8b84a" stroke-width="2.2" stroke-linecap="round"/></svg>`;

function section(title: string, { text, command }: wording.Advice, body: Content): Markup {
  return html`
<section aria-label="${title}">
<header><h2>${title}</h2><p class="muted">${text}${command && html` <code>${command}</code>`}</p></header>
${body}
</section>`;
}

const quote = ({ text, source }: ReportQuote): Markup => html`<p><q>${text}</q> <cite>— ${source}</cite></p>`;

const summaryMarkup = (summary: string): Content =>
  wording.codeSpans(summary).map(({ text, isCode }) => (isCode ? html`<code>${text}</code>` : text));

function problemCard(problem: ReportProblem, rank: number, report: Report): Markup {
  const { title, dimension, expectation, examples, fix } = problem;
  const [extent, ...facts] = wording.problemFacts(problem, report);
  return html`
<article class="card problem">
<div class="heading"><span class="rank">${rank}</span><div><h3>${title}</h3><p class="muted"><b>${extent}</b> · ${facts.join(' · ')}</p></div><span class="tag">${words(dimension)}</span></div>
<dl class="quotes">
${expectation && html`<dt>Expected</dt><dd class="expected">${quote(expectation)}</dd>`}
${examples.map((example) => html`<dt>${wording.occasion(example)}</dt><dd>${example.quotes.map(quote)}</dd>`)}
</dl>
<p class="remedy"><span><b>${wording.fixLabel(problem)}:</b> ${summaryMarkup(fix.summary)}</span><code>${wording.fixCommand(problem)}</code></p>
</article>`;
}

function fixCard({ title, summary, project, appliedOn, followUp, takenOut }: ReportFix): Markup {
  const { label, tone } = takenOut ? TAKEN_OUT : VERDICTS[followUp.verdict];
  const row = (name: string, rate: SessionRate): Markup =>
    html`<span>${name}</span>${intervalBar(rate)}<span>${describeRate(rate)}</span>`;
  return html`
<article class="card">
<div class="heading"><div><h3>${title}</h3><p class="muted">Applied in ${project} on ${wording.date(appliedOn)}</p></div><span class="tag ${tone}">${label}</span></div>
<p>${summaryMarkup(summary)}</p>
${takenOut ? html`<p class="muted">${TAKEN_OUT.note}</p>` : html`<div class="bars rates">${row('Before', followUp.before)}${row('After', followUp.after)}</div>`}
</article>`;
}

function warningCard(report: Report): Content {
  const lines = (report.warnings ?? []).map((warning) => html`<p>${summaryMarkup(warning)}</p>`);
  return (
    lines.length > 0 && html`<aside class="card warning"><h2>${wording.warningsTitle(report)}</h2>${lines}</aside>`
  );
}

function coverageCard(report: Report): Content {
  const all = report.coverage.judged + report.coverage.unread;
  const rows = wording
    .coverageRows(report)
    .map(
      ({ name, sessions, share }) =>
        html`<span>${name}</span>${bar(share, percent(sessions, all))}<span>${plural(sessions, 'session')}</span>`,
    );
  return [
    rows.length > 0 && html`<div class="card bars">${rows}</div>`,
    wording.coverageNotes(report).map((note) => html`<p class="muted">${note}</p>`),
  ];
}

function trendCards({ weeks, dimensions, totals }: Report): Content {
  const rows = dimensions.map(
    ({ dimension, findings }) =>
      html`<span>${words(dimension)}</span>${bar(findings / totals.findings, percent(findings, totals.findings))}<span>${count(findings)}</span>`,
  );
  return [
    weeks.length > 0 && html`<div class="card">${trendCharts(weeks)}</div>`,
    rows.length > 0 &&
      html`<figure class="card"><figcaption>Findings by dimension</figcaption><div class="bars">${rows}</div></figure>`,
  ];
}

function tableCard(names: readonly string[], cells: readonly string[][]): Content {
  const header = names.map((name) => html`<th scope="col">${name}</th>`);
  const rows = cells.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return rows.length > 0 && html`<div class="card"><table><tr>${header}</tr>${rows}</table></div>`;
}

/** A report as one page, which runs no script and asks for nothing. */
export function reportHtml(report: Report): string {
  const headlines = wording
    .headlines(report)
    .map(
      ({ label, value, note }) =>
        html`<div><dt>${label}</dt><dd><b>${value}</b> <span class="muted">${note}</span></dd></div>`,
    );
  const problems = report.problems.map((problem, index) => problemCard(problem, index + 1, report));
  const sections = [
    section('Coverage', wording.coverageAdvice(report), coverageCard(report)),
    report.team ? section('Team', { text: wording.TEAM_NOTE }, tableCard(...wording.teamTable(report))) : '',
    section('Top problems', wording.problemsAdvice(report), problems),
    section('Trends', { text: wording.trendsNote(report) }, trendCards(report)),
    report.rates?.length
      ? section(
          'Agents and models',
          { text: wording.RATES_NOTE },
          tableCard(wording.RATES_HEADER, wording.rateRows(report)),
        )
      : '',
    section('Fixes and their effect', wording.fixesAdvice(report), report.fixes.map(fixCard)),
    section('Spend', { text: wording.spendNote(report) }, tableCard(wording.SPEND_HEADER, wording.spendRows(report))),
  ];
  return html`<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Touchstone report: ${wording.subject(report)}</title>
${STYLE}
</head>
<body>
<header>
<p class="brand">${LOGO}<b>Touchstone</b> <span class="muted">Report on agent sessions</span></p>
<h1>${wording.subject(report)}</h1>
<p class="muted">${wording.byline(report)}</p>
</header>
<main>
${warningCard(report)}<dl class="card headlines">${headlines}</dl>${sections}
</main>
<footer>${wording.SMALL_PRINT}</footer>
</body>
</html>
`.source;
}
