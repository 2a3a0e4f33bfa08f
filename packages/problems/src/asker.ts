import { InputError, isOwnFault } from '@touchstone/host';
import { inLanguage, outputTokens } from '@touchstone/judge';
import { BudgetError, LeaseLostError, type Run, StoreError } from '@touchstone/ledger';
import { type CallOptions, callModel, type Model } from '@touchstone/models';
import type { Redactor } from '@touchstone/redact';
import pLimit from 'p-limit';

export interface Stop {
  readonly cause: 'budget' | 'interrupted' | 'failure';
  readonly message: string;
}

/** Why a run of calls ended early. It throws what is no failure of a call. */
export function stopFor(error: unknown, redactor: Redactor, signal?: AbortSignal): Stop {
  const { name, message } = error as Error;
  if (signal?.aborted) return { cause: 'interrupted', message: 'Interrupted.' };
  if (name === 'ForgottenError') return { cause: 'failure', message: 'A session was forgotten meanwhile.' };
  if (
    error instanceof StoreError ||
    error instanceof LeaseLostError ||
    (name !== 'SendCheckError' && isOwnFault(error))
  )
    throw error;
  return { cause: name === 'BudgetError' ? 'budget' : 'failure', message: redactor.redact(message) };
}

/** What a reply's schema and the frame of a request take, and the least that a packet needs, in characters. */
const FRAME_LENGTH = 2500;
const LEAST_ROOM = 3000;

/** How many characters a packet of at most `tokens` may have, beside this prompt and the reply. */
export function packetRoom(
  { contextTokens = Infinity }: Pick<Model, 'contextTokens'>,
  system: string,
  tokens: number,
): number {
  const room = 3 * (contextTokens - outputTokens(contextTokens)) - system.length - FRAME_LENGTH;
  if (room >= LEAST_ROOM) return Math.min(room, 3 * tokens);
  const needed = Math.ceil(((LEAST_ROOM + FRAME_LENGTH + system.length) * 4) / 9) + 1;
  throw new InputError(
    `A context of ${contextTokens} tokens is too small for this: give the model at least ${needed}, and set context_tokens to match.`,
  );
}

export interface AskerOptions {
  readonly run: Run;
  readonly model: Model;
  readonly redactor: Redactor;
  readonly concurrency: number;
  readonly language?: string;
  readonly signal?: AbortSignal;
}

export type Question<Reply> = Pick<
  CallOptions<Reply>,
  'name' | 'system' | 'user' | 'schema' | 'wireSchema' | 'maxOutputTokens'
>;

/** Makes calls that judge no log, several at once, under a run's lease and budget. */
export class Asker {
  readonly options: AskerOptions;
  readonly #limit: ReturnType<typeof pLimit>;
  readonly #underWay = new Set<Promise<unknown>>();

  constructor(options: AskerOptions) {
    this.options = options;
    this.#limit = pLimit(options.concurrency);
  }

  /** `about` names the sessions whose text is in the packet, so that none is sent once it has been forgotten. */
  ask<Reply>(question: Question<Reply>, projectId: string, about: readonly string[]): Promise<Reply> {
    const sessions = [...new Set(about.length > 0 ? about : [''])];
    return this.askAbout(
      question,
      sessions.map((session) => ({ session, project: { id: projectId } })),
    );
  }

  /** The same, for sessions of any projects. */
  askAbout<Reply>(question: Question<Reply>, about: Parameters<Run['meter']>[0]): Promise<Reply> {
    const { run, model, redactor, signal, language } = this.options;
    const system = inLanguage(question.system, language);
    const meter = run.meter(about);
    const maxOutputTokens = Math.min(question.maxOutputTokens, outputTokens(model.contextTokens));
    return this.#limit(async () => {
      for (;;) {
        const call = callModel({ ...question, system, model, redactor, signal, meter, maxOutputTokens });
        this.#underWay.add(call);
        try {
          return await call.finally(() => this.#underWay.delete(call));
        } catch (error) {
          // A booking is a ceiling, and most of it comes back.
          if (!(error instanceof BudgetError) || this.#underWay.size === 0) throw error;
          await Promise.allSettled(this.#underWay);
        }
      }
    });
  }
}
