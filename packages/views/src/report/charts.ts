import { describeRate, type SessionRate } from '../follow-up.js';
import { count, day, plural } from '../format.js';
import { html, type Markup } from './markup.js';
import type { ReportWeek } from './report.js';
import { date, weekRate } from './wording.js';

// Widths are percentages and there is no viewBox, so a chart stretches while its text keeps its size.

const at = (share: number): string => `${(share * 100).toFixed(2)}%`;

export function bar(share: number, label: string): Markup {
  return html`<svg class="bar" width="100%" height="8" role="img" aria-label="${label}"><rect class="track" width="100%" height="8" rx="4"/><rect width="${at(share)}" height="8" rx="4"/></svg>`;
}

/** A rate as a dot on its interval, on a scale from 0 to 100%. */
export function intervalBar(rate: SessionRate): Markup {
  const [low, high] = rate.interval ?? [0, 0];
  const marks =
    rate.rate !== null &&
    html`<rect class="range" x="${at(low)}" y="3" width="${at(high - low)}" height="8" rx="4"/><circle cx="${at(rate.rate)}" cy="7" r="5"/>`;
  return html`<svg class="bar" width="100%" height="14" role="img" aria-label="${describeRate(rate)}"><rect class="track" y="3" width="100%" height="8" rx="4"/>${marks}</svg>`;
}

interface WeekChart {
  readonly title: string;
  readonly height: number;
  readonly value: (week: ReportWeek) => number;
  readonly label: (week: ReportWeek) => string;
  readonly tone: 'accent' | 'quiet';
}

const LABEL_ROOM = 20;
const MOST_DATES = 12;
const MOST_LABELS = 18;
/** How many labels fit side by side on a phone. */
const NARROW_LABELS = 8;

function weekChart(weeks: readonly ReportWeek[], { title, height, value, label, tone }: WeekChart): Markup {
  const values = weeks.map(value);
  const most = Math.max(...values);
  const base = height + LABEL_ROOM;
  const width = Math.min(0.62 / weeks.length, 0.05);
  const dateStep = Math.ceil(weeks.length / MOST_DATES);
  const columns = weeks.map((week, index) => {
    const middle = (index + 0.5) / weeks.length;
    const size = value(week) > 0 ? Math.max(2, Math.round((value(week) / most) * height)) : 0;
    const isPeak = index === values.indexOf(most);
    const labelled = week.sessions > 0 && (isPeak || weeks.length <= MOST_LABELS);
    const valueClass = isPeak || weeks.length <= NARROW_LABELS ? 'value' : 'value wide';
    const dateClass = weeks.length <= 4 || (index / dateStep) % 3 === 1 ? 'date' : 'date wide';
    return html`
<g><title>Week of ${date(week.monday)}: ${plural(week.findings, 'finding')} in ${plural(week.sessions, 'judged session')}</title><rect x="${at(middle - width / 2)}" y="${base - size}" width="${at(width)}" height="${size}" rx="2"/>${
      labelled && html`<text class="${valueClass}" x="${at(middle)}" y="${base - size - 6}">${label(week)}</text>`
    }${index % dateStep === 0 && html`<text class="${dateClass}" x="${at(middle)}" y="${base + 17}">${day(week.monday)}</text>`}</g>`;
  });
  const spoken = weeks.map((week) => `${day(week.monday)}: ${label(week)}`).join(', ');
  return html`<figure><figcaption>${title}</figcaption><svg class="${tone}" width="100%" height="${base + 22}" role="img" aria-label="${title}. ${spoken}"><line x2="100%" y1="${base}" y2="${base}"/>${columns}</svg></figure>`;
}

/** The rate by week, above the number of sessions that it rests on. */
export function trendCharts(weeks: readonly ReportWeek[]): Markup[] {
  return [
    weekChart(weeks, {
      title: 'Findings per judged session, by week',
      height: 120,
      value: ({ rate }) => rate ?? 0,
      label: weekRate,
      tone: 'accent',
    }),
    weekChart(weeks, {
      title: 'Sessions judged, by week',
      height: 36,
      value: ({ sessions }) => sessions,
      label: ({ sessions }) => count(sessions),
      tone: 'quiet',
    }),
  ];
}
