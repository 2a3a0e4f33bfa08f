import type { Evidence } from '../findings/finding.js';

export const ANSWERS = ['yes', 'no', 'unclear'] as const;

/** What is known of a question in a session, or in one window of it. All of its text is redacted. */
export interface Answer {
  readonly answer: (typeof ANSWERS)[number];
  /** Why it is unclear, where the model did not say so itself. */
  readonly doubt?: 'unproven' | 'omitted';
  readonly reasoning: string;
  /** The quotes of a yes, each of which passed the quote check. */
  readonly evidence: readonly Evidence[];
}

/** Yes if any part is, and otherwise unclear if any is, or if there is none. */
export function combineAnswers(parts: readonly Answer[]): Answer {
  const [yes, unclear] = [parts.filter((one) => one.answer === 'yes'), parts.find((one) => one.answer === 'unclear')];
  const { answer, doubt, reasoning } = yes[0] ??
    unclear ??
    parts.at(-1) ?? { answer: 'unclear', doubt: 'omitted', reasoning: '' };
  const quotes = new Map(yes.flatMap(({ evidence }) => evidence.map((one) => [one.key + one.text, one] as const)));
  return { answer, doubt, reasoning, evidence: [...quotes.values()] };
}
