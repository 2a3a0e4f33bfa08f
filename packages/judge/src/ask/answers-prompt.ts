import type { Redactor } from '@touchstone/redact';
import { JudgeInputError } from '../stages/call-limits.js';
import { TRANSCRIPT_LEGEND } from '../stages/stage-a-prompt.js';

const MAX_QUESTION_LENGTH = 2000;

/** A question as it is sent and stored: on one line, and masked. */
export function readQuestion(given: string, redactor: Redactor): string {
  const question = given.normalize().replace(/\s+/g, ' ').trim();
  if (question === '') throw new JudgeInputError('The question is empty: give one that can be answered yes or no.');
  if (question.length > MAX_QUESTION_LENGTH) {
    throw new JudgeInputError(`The question has ${question.length} characters: shorten it to ${MAX_QUESTION_LENGTH}.`);
  }
  return redactor.redact(question);
}

/** The question stands here and not in the packet, all of which is data. */
export function answersPrompt(question: string): string {
  return `You read transcripts of a person working with an AI agent, and answer this question about each session:

${question}

${TRANSCRIPT_LEGEND}
- A long session is read in parts, and you answer for the part that you see. An earlier tag is background that was answered before: a yes must rest on the turns after it.

Give one answer for every session:
- session: its id
- reasoning: one or two sentences on what decides it
- answer: "yes" if the transcript shows it, "no" if it does not happen there, "unclear" only if it turns on something that is omitted or ambiguous
- quotes: for a yes, one to three short passages that prove it; otherwise none. Copy each exactly from inside a single tag of that session, with no tags, ellipsis or corrections. A program checks them.

Reply with JSON only.`;
}
