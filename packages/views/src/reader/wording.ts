import type { SessionFiring, SessionStep } from './session-wire.js';

const SPEAKERS: Record<SessionStep['kind'], string> = {
  person: 'Person',
  plan: 'Approved plan',
  message: 'Agent',
  call: 'Call',
  result: 'Result',
  instruction: 'Instructions',
  notice: '',
};

/** What a step is headed with, in the terminal and on the page. A notice has only its label. */
export function speakerOf({ kind, failed, bySubagent }: SessionStep): string {
  const speaker = failed ? 'Failure' : SPEAKERS[kind];
  return bySubagent && speaker ? `Subagent's ${speaker.toLowerCase()}` : speaker;
}

export const describeFiring = ({ check, backtest }: SessionFiring): string =>
  `${check === null ? 'A guard' : `Check ${check}`} ${backtest ? 'would have fired' : 'fired'}`;

export function describeFold({ lines, characters }: NonNullable<SessionStep['folded']>): string {
  return lines > 2 ? `${lines.toLocaleString('en')} lines` : `${characters.toLocaleString('en')} characters`;
}

/** Why an answer to `ask` is unclear, where the model did not say so itself. */
export const DOUBTS = {
  unproven: 'The model said yes, but gave no quote that passed the check.',
  omitted: 'The model gave no answer for this session, or for a part of it.',
};

/** Finds these words in any letter case, however they are spaced. */
export const patternOf = (words: string): RegExp =>
  new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'), 'i');
