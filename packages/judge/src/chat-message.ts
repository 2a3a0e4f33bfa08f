import { createHash } from 'node:crypto';
import type { Redactor } from '@touchstone/redact';
import type { SessionEvent } from '@touchstone/transcripts';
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

function textOf(content: ChatMessage['content']): string {
  return typeof content === 'string' ? content : (content ?? []).flatMap(({ text }) => text ?? []).join('\n');
}

/** Turns the message at `index` into redacted events. */
export function eventsOf(message: ChatMessage, index: number, redactor: Redactor): SessionEvent[] {
  const { role, content } = message;
  const keyOf = (part: string): string => createHash('sha256').update(`${index}\n${part}`).digest('hex').slice(0, 16);
  const partsOf = (...types: string[]): ChatPart[] =>
    typeof content === 'string' ? [] : (content ?? []).filter(({ type }) => types.includes(type));
  const call = (callId: string, tool: string, input: string): SessionEvent => ({
    key: keyOf(`${callId}\n${input}`),
    kind: 'call',
    callId,
    tool: redactor.redact(tool),
    // Nothing is known of these tools, so each call is kept whole, like a command.
    action: 'command',
    subject: redactor.redact(input),
    detail: redactor.redact(''),
  });
  const result = (callId: string, output: string, failed = false): SessionEvent => ({
    key: keyOf(`${callId}\n${output}`),
    kind: 'result',
    callId,
    failed,
    text: redactor.redact(output),
  });

  const raw = textOf(content);
  if (role === 'tool') return [result(message.tool_call_id ?? '', raw)];
  const base = { key: keyOf(raw), text: redactor.redact(raw) };
  if (role === 'assistant') {
    const calls = [
      ...(message.tool_calls ?? []).map(({ id, function: tool }) => call(id, tool.name, tool.arguments)),
      ...partsOf('tool_use').map(({ id = '', name = '', input = {} }) => call(id, name, JSON.stringify(input))),
    ];
    return raw === '' ? calls : [{ ...base, kind: 'message' }, ...calls];
  }
  if (role === 'user') {
    const results = partsOf('tool_result').map((part) =>
      result(part.tool_use_id ?? '', textOf(contentSchema.safeParse(part.content).data), part.is_error),
    );
    const images = partsOf('image', 'image_url').length;
    return raw === '' && images === 0 ? results : [...results, { ...base, kind: 'person', channel: 'prompt', images }];
  }
  if (raw === '') return [];
  return [{ ...base, kind: 'instruction', origin: 'log', path: redactor.redact(`${role} message ${index + 1}`) }];
}
