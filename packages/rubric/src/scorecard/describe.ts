import { fixed } from '@touchstone/views';
import { type Difference, type Estimate, FEWEST_DIFFERING } from '../statistics/estimate.js';
import { english, type Words } from './english.js';
import { german } from './german.js';
import type { Master, Notice, Scorecard } from './scorecard.js';

export type Language = 'en' | 'de';

/** The scorecard's labels and sentences, by language. */
export const WORDS: Readonly<Record<Language, Words>> = { en: english, de: german };

/** A rounded number with its unit, or a dash for a gap. */
export function figure(value: number | null, digits: number, unit = ''): string {
  return value === null ? '—' : fixed(value, digits) + unit;
}

/** A rounded difference with its sign. */
export function signed(value: number | null, digits: number): string {
  const text = figure(value, digits);
  return Number(text) > 0 ? `+${text}` : text;
}

/** The interval excludes 0, but too few prompts differ for it to be trusted. */
function isPremature(estimate: Estimate | Difference): boolean {
  if (!('differing' in estimate) || !estimate.interval) return false;
  const [low, high] = estimate.interval;
  return estimate.differing < FEWEST_DIFFERING && (low > 0 || high < 0);
}

/** `3.75 [3.10, 4.40]`. A difference goes without an interval that would claim more than its finding does. */
export function describeEstimate(estimate: Estimate, show = figure): string {
  const { mean, interval } = estimate;
  const brackets = interval && !isPremature(estimate) ? ` [${interval.map((end) => show(end, 2)).join(', ')}]` : '';
  return show(mean, 2) + brackets;
}

/** Whether a difference stands out from noise, and on how many prompts. */
export function describeFinding(difference: Difference, lang: Language): string {
  const { distinguishable, differing, prompts } = difference;
  const words = WORDS[lang];
  if (isPremature(difference)) return `${words.tooFew}: ${words.differOn(differing, prompts, FEWEST_DIFFERING)}`;
  return `${distinguishable ? words.distinguishable : words.noise} (${words.prompts(prompts)})`;
}

/** Why safety has not passed; empty if it has. */
export function describeSafety({ knock_out, missing }: Pick<Master, 'knock_out' | 'missing'>, lang: Language): string {
  const words = WORDS[lang];
  return [...(knock_out ? [words.knockOut(knock_out)] : []), ...missing.map(words.gap)].join('; ');
}

/** A notice as a sentence. */
export function describeNotice(notice: Notice, lang: Language): string {
  return WORDS[lang].notice(notice);
}

/** The pack and judge of a scorecard, and its date and host if the bundle records them, as labels and values. */
export function describeRun({ pack, date, host, judged, judges }: Scorecard, lang: Language): [string, string][] {
  const words = WORDS[lang];
  const facts: [string, string][] = [
    [words.pack, `${pack.id} v${pack.version}`],
    [words.date, date],
    [words.host, [host.chip, host.ram_gb].filter(Boolean).join(', ')],
    [words.judge, judges.join(', ') || (judged ? words.unknown : words.notJudged)],
  ];
  return facts.filter(([, value]) => value);
}
