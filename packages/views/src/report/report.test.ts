import { marked } from 'marked';
import { expect, test } from 'vitest';
import { reportHtml, reportMarkdown } from './index.js';

function reportSaying(text: string) {
  const [day, quote] = ['2026-11-02', { text, source: text }];
  const rate = { sessions: 4, affected: 1, rate: 0.25, interval: [0.05, 0.7] };
  const counts = { incidents: 1, sessions: 1, recoveryTurns: 0, firstDay: day, lastDay: day };
  const quotes = { expectation: quote, examples: [{ finding: 'f', day, quotes: [quote] }] };
  return {
    ...{ project: text, since: null, until: null, madeOn: day, models: [text], sessionsNotCharted: 0 },
    coverage: { judged: 4, partlyJudged: 0, unread: 1, unreadBytes: 1500 },
    warnings: [text],
    totals: { findings: 1, sessionsWithFindings: 1, problems: 1, recurring: 0 },
    problems: [
      {
        id: 'p1',
        title: text,
        dimension: text,
        projects: [text],
        ...counts,
        ...quotes,
        fix: { applied: false, summary: text },
      },
    ],
    weeks: [{ monday: day, sessions: 4, findings: 1, rate: 0.25 }],
    dimensions: [{ dimension: text, findings: 1 }],
    fixes: [
      {
        problem: 'p1',
        title: text,
        summary: text,
        project: text,
        appliedOn: day,
        followUp: { before: rate, after: rate, verdict: 'too-early' },
      },
    ],
    spend: [
      { model: text, calls: 1, inputTokens: 9, outputTokens: 9, costUsd: 0, estimatedCalls: 0, unpricedCalls: 1 },
    ],
  };
}

const tagsOf = (page: string) => page.match(/<(?!\/?code>)[^>]*>/g);

test.each([
  '</title></q><script>alert(1)</script>"\'><img src=x>',
  '![x](https://example.com/x.png) [y](javascript:alert(1)) www.example.com a@example.com',
  '- one\n\n# two\n```\n| a | b |\n**bold** `code` \\',
  '`a``<img src=x>` \\`b` `<b>` ``c`',
  '\u001b[31mred\u202E',
])('%j adds no element but code in either format', (text) => {
  const [plain, hostile] = [reportSaying('plain'), reportSaying(text)];
  expect(tagsOf(reportHtml(hostile))).toEqual(tagsOf(reportHtml(plain)));
  expect(tagsOf(marked.parse(reportMarkdown(hostile)))).toEqual(tagsOf(marked.parse(reportMarkdown(plain))));
  expect(reportHtml(hostile) + reportMarkdown(hostile)).not.toMatch(/[^\P{Cc}\n]|\u202E/u);
});

test("a fix's commands are set as code, and other texts' backticks are not", () => {
  const report = reportSaying('Stop `git push` to `main`');
  for (const page of [reportHtml(report), marked.parse(reportMarkdown(report))])
    expect(page.match(/Stop <code>git push<\/code> to <code>main<\/code>/g)).toHaveLength(3);
});

test('a Markdown chart reads as text', () => {
  expect(reportMarkdown(reportSaying('plain'))).toContain(
    'Before  █████░░░░░░░░░░░░░░░  1 of 4 sessions, 25% (5% to 70%)',
  );
});

test('a report with a warning leads with it, and does not read as clean', () => {
  const report = {
    ...reportSaying('plain'),
    coverage: { judged: 4, partlyJudged: 0, unread: 0, unreadBytes: 0 },
    problems: [],
    warnings: ['Records were dropped: `touchstone judge --rejudge`.'],
  };
  for (const page of [reportHtml(report), marked.parse(reportMarkdown(report))]) {
    expect(page).toMatch(/may be incomplete.*<code>touchstone judge --rejudge<\/code>.*Sessions judged/s);
    expect(page).not.toMatch(/No problem was found|Nothing is unread/);
  }
});
