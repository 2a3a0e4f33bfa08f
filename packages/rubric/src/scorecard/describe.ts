import { type Difference, type Estimate, FEWEST_DIFFERING } from '../statistics/estimate.js';
import { fixed } from '../statistics/round.js';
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

/** `3.75 [3.10, 4.40]`. */
export function describeEstimate({ mean, interval }: Estimate, show = figure): string {
  return show(mean, 2) + (interval ? ` [${interval.map((end) => show(end, 2)).join(', ')}]` : '');
}

/** Whether a difference stands out from noise, and on how many prompts. */
export function describeFinding(difference: Difference, lang: Language): string {
  const { distinguishable, differing, prompts, interval } = difference;
  const words = WORDS[lang];
  const seemsClear = interval !== null && (interval[0] > 0 || interval[1] < 0);
  const basis = words.prompts(prompts) + (seemsClear && differing < FEWEST_DIFFERING ? `; ${words.tooFew}` : '');
  return `${distinguishable ? words.distinguishable : words.noise} (${basis})`;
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

/** The pack, date, host and judge of a scorecard, as labels and values. */
export function describeRun({ pack, date, host, judged, judges }: Scorecard, lang: Language): [string, string][] {
  const words = WORDS[lang];
  return [
    [words.pack, `${pack.id} v${pack.version}`],
    [words.date, date || words.unknown],
    [words.host, [host.chip, host.ram_gb].filter(Boolean).join(', ') || words.unknown],
    [words.judge, judges.join(', ') || (judged ? words.unknown : words.notJudged)],
  ];
}
