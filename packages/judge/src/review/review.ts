import { callModel } from '@touchstone/models';
import type { Candidate } from '../findings/finding.js';
import { leastStageBOutput, outputTokens } from '../stages/call-limits.js';
import { inLanguage } from '../stages/language.js';
import type { RecordLimits } from '../stages/record-packets.js';
import { REVIEW_REPLY, REVIEW_WIRE, type Review } from '../stages/replies.js';
import type { StageOptions } from '../stages/stage-a.js';
import { type Reviewable, reviewPackets } from './review-packets.js';
import { REVIEW_PROMPT } from './review-prompt.js';

/** A record that the review dropped. All of its text is redacted. */
export interface Refuted
  extends Pick<Candidate, 'session' | 'turn' | 'dimension' | 'title' | 'said' | 'diverged' | 'quotes'> {
  /** Why the review dropped it. */
  readonly reasoning: string;
}

/** A candidate, with the review's reason for dropping it. */
export interface Refutation {
  readonly candidate: Candidate;
  readonly reasoning: string;
}

/** What is reported of a refuted candidate. */
export function toRefuted({ candidate, reasoning }: Refutation): Refuted {
  const { session, turn, dimension, title, said, diverged, quotes } = candidate;
  return { session, turn, dimension, title, said, diverged, quotes, reasoning };
}

/** A candidate that the review kept, with its corrections. */
export function asReviewed(candidate: Candidate, { title, said, diverged }: Review): Candidate {
  const account = {
    title: title || candidate.title,
    said: said || candidate.said,
    diverged: diverged || candidate.diverged,
  };
  const corrected =
    account.title !== candidate.title || account.said !== candidate.said || account.diverged !== candidate.diverged;
  return { ...candidate, ...account, verified: true, ...(corrected && { corrected }) };
}

/** Asks the model to refute or correct each record. A failure is thrown. */
export async function review(
  reviewable: readonly Reviewable[],
  limits: RecordLimits,
  options: StageOptions,
): Promise<Map<Reviewable, Review>> {
  const reviewed = new Map<Reviewable, Review>();
  for (const { text, records } of reviewPackets(reviewable, limits, options.redactor)) {
    const ids = records.map((_, index) => String(index + 1));
    const { reviews } = await callModel({
      ...options,
      name: 'review',
      system: inLanguage(REVIEW_PROMPT, options.language),
      user: text,
      schema: REVIEW_REPLY,
      wireSchema: REVIEW_WIRE,
      maxOutputTokens: Math.min(outputTokens(options.model.contextTokens), 2000 + 500 * records.length),
      leastOutputTokens: leastStageBOutput(records.length, options.model),
      validate: (reply) => {
        const faulty = ids.find((id) => reply.reviews.filter(({ record }) => record === id).length !== 1);
        return faulty && `record ${faulty} does not have exactly one review`;
      },
    });
    for (const one of reviews) {
      const record = records[ids.indexOf(one.record)];
      if (record) reviewed.set(record, one);
    }
  }
  return reviewed;
}
