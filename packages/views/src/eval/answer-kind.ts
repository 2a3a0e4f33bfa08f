import type { EvalCellRow } from '../wire.js';

export type AnswerKind = 'whole' | 'empty' | 'cut_off' | 'failed';

/** What came of a request. Each answer is of one kind. */
export function answerKind({
  ok,
  content_empty,
  cut_off,
}: Pick<EvalCellRow, 'ok' | 'content_empty' | 'cut_off'>): AnswerKind {
  if (!ok) return 'failed';
  if (content_empty) return 'empty';
  return cut_off ? 'cut_off' : 'whole';
}
