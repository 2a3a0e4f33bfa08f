import { sha256 } from '../pack/load-pack.js';
import type { Bundle } from './open-bundle.js';
import { cellId, type Response } from './rows.js';

/** Whether an answer has changed or failed since its verdict was given. */
export function isOutdated({ judgements, notes }: Bundle, response: Response): boolean {
  const id = cellId(response);
  const [verdict, note] = [judgements.rows.get(id), notes.rows.get(id)];
  if (!verdict) return false;
  // Neither tool scores a failed answer, so this shows even without a note.
  if (!verdict.unscored && !response.ok && !response.content_empty) return true;
  return note !== undefined && note.answer_sha256 !== sha256(response.response_text);
}
