import type { ChatAnswer, ModelError } from '@touchstone/models';
import type { PreflightRow } from '@touchstone/views';
import { type Pack, promptsOf } from '../pack/load-pack.js';
import type { Candidate } from './candidates.js';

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
export async function preflight(candidate: Candidate, pack: Pack, ask: Ask): Promise<PreflightRow> {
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

export interface Question {
  readonly system?: string | null;
  readonly user: string;
  readonly maxTokens: number | null;
}

export type Ask = (candidate: Candidate, question: Question) => Promise<ChatAnswer>;

export interface AskerOptions {
  readonly sampling: Pack['sampling'];
  readonly maxRetries: number;
  readonly signal: AbortSignal;
  readonly warn: (message: string) => void;
}

/** After this many failures in a row a model gets no more retries, and if they are all lasting, no more requests. */
const PATIENCE = 3;
const LASTING: readonly ModelError['kind'][] = ['auth', 'quota', 'unreachable', 'timeout'];

/** Makes the function that puts a question to a model, and that stops waiting for one that keeps failing. */
export function createAsker({ sampling, maxRetries, signal, warn }: AskerOptions): Ask {
  const streaks = new Map<Candidate, ModelError[]>();
  return async (candidate, { system, user, maxTokens }) => {
    const { name, entry, chat } = candidate;
    const streak = streaks.get(candidate) ?? [];
    streaks.set(candidate, streak);
    const latest = streak.slice(-PATIENCE);
    const tired = latest.length === PATIENCE;
    if (tired && latest.every(({ kind }) => LASTING.includes(kind))) {
      warn(`${name} failed ${PATIENCE} times in a row, so its other answers are recorded as failed without asking.`);
      return { text: '', reasoning: '', error: latest.at(-1), startedAt: Date.now() / 1000, seconds: 0, pieces: 0 };
    }
    const answer = await chat.sendAsWritten({
      model: entry.id,
      system,
      user,
      ...sampling,
      maxTokens: maxTokens === null ? undefined : maxTokens + entry.reasoning_headroom_tokens,
      extraBody: entry.extra_body,
      maxRetries: tired && latest.at(-1)?.kind !== 'rate-limit' ? 0 : maxRetries,
      signal,
      onDropped: (message) => warn(`${name}: ${message} The requests go on without it.`),
    });
    if (answer.error) streak.push(answer.error);
    else streak.length = 0;
    return answer;
  };
}
