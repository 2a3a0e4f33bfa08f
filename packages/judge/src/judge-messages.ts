import { createHash } from 'node:crypto';
import { createRedactor, type Redactor } from '@touchstone/redact';
import type { SessionEvent } from '@touchstone/transcripts';
import { z } from 'zod';
import { type JudgeOptions, type JudgeResult, judgeEvents } from './judge-events.js';
import { JudgeInputError } from './judge-input-error.js';

/** A message as chat APIs have it. Of content parts, only text is read. */
export interface ChatMessage {
  readonly role: 'system' | 'developer' | 'user' | 'assistant' | 'tool';
  readonly content?: string | readonly { readonly type: string; readonly text?: string }[] | null;
  readonly tool_calls?: readonly {
    readonly id: string;
    readonly function: { readonly name: string; readonly arguments: string };
  }[];
  readonly tool_call_id?: string;
}

export interface JudgeMessagesOptions extends JudgeOptions {
  /** Names the conversation in findings and their ids. The default is `chat`. */
  readonly session?: string;
}

const messagesSchema: z.ZodType<ChatMessage[]> = z.array(
  z.object({
    role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
    content: z.union([z.string(), z.array(z.object({ type: z.string(), text: z.string().optional() }))]).nullish(),
    tool_calls: z
      .array(z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) }))
      .optional(),
    tool_call_id: z.string().optional(),
  }),
);

function eventsOf(message: ChatMessage, index: number, redactor: Redactor): SessionEvent[] {
  const { role, content } = message;
  const raw = typeof content === 'string' ? content : (content ?? []).flatMap(({ text }) => text ?? []).join('\n');
  const keyOf = (part: string): string => createHash('sha256').update(`${index}\n${part}`).digest('hex').slice(0, 16);
  const base = { key: keyOf(raw), text: redactor.redact(raw) };
  if (role === 'tool') return [{ ...base, kind: 'result', callId: message.tool_call_id ?? '', failed: false }];
  if (role === 'assistant') {
    const calls = (message.tool_calls ?? []).map(
      ({ id, function: call }): SessionEvent => ({
        key: keyOf(`${id}\n${call.arguments}`),
        kind: 'call',
        callId: id,
        tool: redactor.redact(call.name),
        // Nothing is known of these tools, so each call is kept whole, like a command.
        action: 'command',
        subject: redactor.redact(call.arguments),
        detail: redactor.redact(''),
      }),
    );
    return raw === '' ? calls : [{ ...base, kind: 'message' }, ...calls];
  }
  if (raw === '') return [];
  if (role === 'user') return [{ ...base, kind: 'person', channel: 'prompt' }];
  return [{ ...base, kind: 'instruction', origin: 'log', path: redactor.redact(`${role} message ${index + 1}`) }];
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
  const parsed = messagesSchema.safeParse(messages);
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
