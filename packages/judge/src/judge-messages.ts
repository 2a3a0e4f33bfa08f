import { createRedactor } from '@touchstone/redact';
import { z } from 'zod';
import { type ChatMessage, chatMessageSchema, eventsOf } from './chat-message.js';
import { type JudgeOptions, type JudgeResult, judgeEvents } from './judge-events.js';
import { JudgeInputError } from './judge-input-error.js';

export interface JudgeMessagesOptions extends JudgeOptions {
  /** Names the conversation in findings and their ids. The default is `chat`. */
  readonly session?: string;
}

/**
 * Judges a conversation given as plain chat messages. System messages count as loaded instructions.
 *
 * @example
 * const { findings } = await judgeMessages([{ role: 'user', content: '…' }, { role: 'assistant', content: '…' }], { model });
 */
export async function judgeMessages(
  messages: readonly ChatMessage[],
  options: JudgeMessagesOptions,
): Promise<JudgeResult> {
  const { redactor = createRedactor(), session = 'chat' } = options;
  const parsed = z.array(chatMessageSchema).safeParse(messages);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const where = z.core.toDotPath(['messages', ...(issue?.path ?? [])]);
    throw new JudgeInputError(`${where} is not valid (${issue?.message}): pass a list of { role, content } objects.`);
  }
  const entries = parsed.data
    .flatMap((message, index) => eventsOf(message, index, redactor))
    .map((event) => ({ event, cursor: undefined }));
  return judgeEvents({ id: session, entries, instructions: [] }, { ...options, redactor });
}
