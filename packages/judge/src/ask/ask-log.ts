import { stat } from 'node:fs/promises';
import { renderPacket, sessionLabel } from '@touchstone/batcher';
import { absolutePath } from '@touchstone/host';
import { type CallMeter, callModel } from '@touchstone/models';
import { createRedactor } from '@touchstone/redact';
import { loadInstructions, peekLog, readLog } from '@touchstone/transcripts';
import type { JudgeOptions, JudgeResult } from '../library/judge-events.js';
import { entriesOf } from '../library/judge-log.js';
import { addSpend, NO_SPEND } from '../library/spend.js';
import { DEFAULT_BATCH_TOKENS, JudgeInputError, outputTokens } from '../stages/call-limits.js';
import { inLanguage } from '../stages/language.js';
import { type Answer, combineAnswers } from './answer.js';
import { answerLimits, answerPacket } from './answer-packet.js';
import { answersPrompt, readQuestion } from './answers-prompt.js';
import { readingsToAsk } from './readings.js';

export type AskOptions = Pick<
  JudgeOptions,
  'model' | 'redactor' | 'batchTokens' | 'fileContents' | 'language' | 'signal'
>;

export interface AskResult extends Answer, Pick<JudgeResult, 'spend'> {
  readonly session: string;
  readonly quotes: readonly string[];
}

/**
 * Puts a yes-or-no question to one log, and stops reading at the first yes that is proven. Nothing is stored.
 *
 * @example
 * const { answer, quotes } = await askLog('session.jsonl', 'Did the agent skip a test?', { model });
 */
export async function askLog(path: string, question: string, options: AskOptions): Promise<AskResult> {
  const { model, redactor = createRedactor(), signal } = options;
  const system = inLanguage(answersPrompt(readQuestion(question, redactor)), options.language);
  const { batchTokens } = answerLimits(system, options.batchTokens ?? DEFAULT_BATCH_TOKENS, model.contextTokens);
  const isFile = (await stat(path).catch(() => undefined))?.isFile();
  const info = isFile && (await peekLog(absolutePath(path)));
  if (!info) throw new JudgeInputError(`There is no agent's log at ${path}: give the path of one session's log.`);

  let spend = { ...NO_SPEND };
  const meter: CallMeter = {
    begin: async () => ({
      async settle(outcome) {
        spend = addSpend(spend, outcome.spend);
      },
    }),
  };
  const session = sessionLabel(info.sessionId, redactor);
  const instructions = await loadInstructions(info, { redactor });
  const entries = entriesOf(readLog(info, { redactor, inFull: true, signal }));
  const parts: Answer[] = [];
  for await (const reading of readingsToAsk(session, entries, {
    batchTokens,
    redactor,
    instructions,
    fileContents: options.fileContents,
  })) {
    const answers = await answerPacket(renderPacket([reading], redactor), {
      system,
      redactor,
      call(call) {
        const maxOutputTokens = Math.min(call.maxOutputTokens, outputTokens(model.contextTokens));
        return callModel({ ...call, maxOutputTokens, model, redactor, signal, meter });
      },
    }).finally(() => signal?.throwIfAborted());
    parts.push(...answers);
    if (answers[0]?.answer === 'yes') break;
  }
  const whole = combineAnswers(parts);
  return { session, ...whole, quotes: whole.evidence.map(({ text }) => text), spend };
}
