import { createHash } from 'node:crypto';
import type { Redactor } from '@touchstone/redact';
import { chatEvents, type SessionEvent } from '@touchstone/transcripts';
import { z } from 'zod';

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

const contentSchema = z.union([z.string(), z.array(partSchema)]).nullish();

export const chatMessageSchema: z.ZodType<ChatMessage> = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content: contentSchema,
  tool_calls: z
    .array(z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) }))
    .nullish(),
  tool_call_id: z.string().nullish(),
});

/** Turns the message at `index` into redacted events, as if it were a line of a chat log. */
export function eventsOf(message: ChatMessage, index: number, redactor: Redactor): SessionEvent[] {
  const keyOf = (part: string): string => createHash('sha256').update(`${index}\n${part}`).digest('hex').slice(0, 16);
  return chatEvents(message, { index, keyOf, redact: (text) => redactor.redact(text) });
}
