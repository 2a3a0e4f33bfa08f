import { createHash } from 'node:crypto';
import { createRedactor, type Redactor } from '@touchstone/redact';
import { chatEvents, type SessionEvent } from '@touchstone/transcripts';
import { z } from 'zod';
import { JudgeInputError } from '../stages/call-limits.js';
import { type JudgeOptions, type JudgeResult, judgeEvents } from './judge-events.js';

/** Part of a message. Text, `tool_use` and `tool_result` parts are read, and a user's images are counted. */
export interface ChatPart {
  readonly type: string;
  readonly text?: string;
  readonly id?: string;
  readonly name?: string;
  readonly input?: unknown;
  readonly tool_use_id?: string;
  readonly content?: unknown;
  readonly is_error?: boolean;
}

/** A message as the OpenAI chat API or the Anthropic API has it. */
export interface ChatMessage {
  readonly role: 'system' | 'developer' | 'user' | 'assistant' | 'tool';
  readonly content?: string | readonly ChatPart[] | null;
  readonly tool_calls?:
    | readonly { readonly id: string; readonly function: { readonly name: string; readonly arguments: string } }[]
    | null;
  readonly tool_call_id?: string | null;
}

const partSchema = z.object({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.unknown().optional(),
  tool_use_id: z.string().optional(),
  content: z.unknown().optional(),
  is_error: z.boolean().optional(),
});

const chatMessageSchema: z.ZodType<ChatMessage> = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content: z.union([z.string(), z.array(partSchema)]).nullish(),
  tool_calls: z
    .array(z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) }))
    .nullish(),
  tool_call_id: z.string().nullish(),
});

/** Turns the message at `index` into redacted events, as if it were a line of a chat log. */
function eventsOf(message: ChatMessage, index: number, redactor: Redactor): SessionEvent[] {
  const keyOf = (part: string): string => createHash('sha256').update(`${index}\n${part}`).digest('hex').slice(0, 16);
  return chatEvents(message, { index, keyOf, redact: (text) => redactor.redact(text) });
}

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
