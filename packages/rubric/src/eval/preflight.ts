import type { EvalEvent } from '@touchstone/views';
import { type Pack, promptsOf } from '../pack/pack-schema.js';
import type { Ask } from './asker.js';
import type { Candidate } from './candidates.js';

export type PreflightResult = Extract<EvalEvent, { type: 'preflight' }>['results'][number];

/** A model failed its check under `strictPreflight`. */
export class PreflightError extends Error {
  override readonly name = 'PreflightError';
  readonly fault = 'run';
}

const DETAILS = {
  ok: '',
  reasoning_only:
    'It gave reasoning and no answer; raise reasoning_headroom_tokens, or turn thinking off in extra_body.',
  empty: "It gave an empty answer; check the model's chat template.",
};

/** Asks a trivial question under the pack's tightest cap, where a model that thinks too long shows first. */
export async function preflight(candidate: Candidate, pack: Pack, ask: Ask): Promise<PreflightResult> {
  const caps = [...promptsOf(pack).values()].flatMap(({ max_tokens }) => max_tokens ?? []);
  const maxTokens = caps.length > 0 ? caps.reduce((least, cap) => Math.min(least, cap)) : null;
  const { text, reasoning, error } = await ask(candidate, { user: 'Reply with the single word: ready', maxTokens });
  const blank = reasoning ? 'reasoning_only' : 'empty';
  const status = text.trim() ? 'ok' : blank;
  return {
    model: candidate.name,
    status: error ? 'error' : status,
    text_chars: [...text].length,
    reasoning_chars: [...reasoning].length,
    detail: error?.message ?? DETAILS[status],
  };
}
