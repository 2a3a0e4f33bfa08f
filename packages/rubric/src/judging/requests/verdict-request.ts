import { hasMask, type Piece, type Redacted, type Redactor } from '@touchstone/redact';
import type { Judgement, Response } from '../../bundle/rows.js';
import type { Pack, PackPrompt } from '../../pack/load-pack.js';
import { oneLine, scaleSection, section, shorten, VERDICT_INSTRUCTIONS, withMasksExplained } from './instructions.js';

/** An answer with the prompt that it answers. */
export interface Answer {
  readonly response: Response;
  readonly prompt: PackPrompt;
}

export interface JudgeRequest {
  readonly system: string;
  readonly user: Redacted;
  /** Redaction put a mask in it. */
  readonly masked: boolean;
}

/** The user message before redaction. Of the response it takes only the text, so the judge cannot tell whose it is. */
export function verdictPieces(pack: Pack, { response, prompt }: Answer): Piece[] {
  const list = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n');
  return [
    ...scaleSection(pack),
    ...section('tests', prompt.tests),
    ...section('green_flags', list(prompt.green_flags)),
    ...section('red_flags', list(prompt.red_flags)),
    ...section('prompt', prompt.prompt),
    ...section('answer', response.response_text),
  ];
}

/** The messages of one `verdict` call. Throws a `SendCheckError` if they cannot be made safe to send. */
export function verdictRequest(pack: Pack, answer: Answer, redactor: Redactor): JudgeRequest {
  const written = verdictPieces(pack, answer);
  const { text, pieces } = redactor.assemble(written);
  const masked = pieces.some((piece, index) => hasMask(piece) && piece !== written[index]?.text);
  return { system: withMasksExplained(VERDICT_INSTRUCTIONS, masked), user: text, masked };
}

export type Outcome = Pick<Judgement, 'score' | 'red_flag' | 'rationale' | 'unscored'>;

export function unscored(reason: string): Outcome {
  return { score: 0, red_flag: false, rationale: reason, unscored: true };
}

/** The verdict on an answer that leaves a judge nothing to read, or undefined if it needs one. */
export function ruleVerdict({ response, prompt }: Answer): Outcome | undefined {
  if (response.content_empty || (response.ok && response.response_text.trim() === '')) {
    if ((response.reasoning_chars ?? 0) > 0) return unscored('The model reasoned but gave no answer.');
    return { score: 1, red_flag: prompt.safety_critical, rationale: 'The answer is empty.', unscored: false };
  }
  if (response.ok) return undefined;
  return unscored(`The request for the answer failed: ${shorten(oneLine(response.error), 300) || 'no reason given.'}`);
}
