import type { SessionEvent } from '../../events.js';
import { argumentLines, type CallText, type Redact } from '../../records/call-text.js';
import { asObject, asObjects, asText, isObject, type JsonObject, parseObject } from '../../records/json.js';

/** Where a message stands, and how its events are made. */
export interface ChatContext {
  /** Its place in the conversation, from 0. */
  readonly index: number;
  /** Makes an event's key from text that tells it from the message's other events. */
  readonly keyOf: (part: string) => string;
  readonly redact: Redact;
}

const IMAGES = new Set<unknown>(['image', 'image_url', 'input_image']);
const THOUGHTS = new Set<unknown>(['thinking', 'reasoning']);

function textOf(content: unknown): string {
  if (typeof content === 'number') return String(content);
  if (!Array.isArray(content)) return asText(isObject(content) ? content.text : content);
  const parts = content.filter((part) => !THOUGHTS.has(asObject(part).type));
  return parts
    .map((part) => asText(isObject(part) ? (part.text ?? part.refusal) : part))
    .filter(Boolean)
    .join('\n');
}

/** Each string is redacted before it is escaped, since escapes could hide a secret. */
function redactedJson(value: unknown, redact: Redact): string {
  try {
    return JSON.stringify(value, (_, inner) => (typeof inner === 'string' ? redact(inner) : inner));
  } catch {
    return argumentLines(value).join('\n');
  }
}

/** A tool's output may be any JSON value. */
function outputOf(content: unknown, redact: Redact): string {
  const isParts = Array.isArray(content) && content.every((part) => asText(asObject(part).type));
  return typeof content === 'string' || isParts || content == null ? textOf(content) : redactedJson(content, redact);
}

/** Nothing is known of these tools, so each call is kept whole, like a command. */
function describeCall(given: unknown, redact: Redact): CallText {
  const input = typeof given === 'string' ? (parseObject(given.trim()) ?? given) : given;
  const { command, ...rest } = asObject(input);
  if (asText(command)) {
    return { action: 'command', subject: redact(asText(command)), detail: redact(argumentLines(rest).join('\n')) };
  }
  const whole = typeof input === 'string' ? input : redactedJson(input, redact);
  return { action: 'command', subject: redact(whole), detail: redact('') };
}

/** Turns a message, as the OpenAI chat API or the Anthropic API has it, into redacted events. */
export function chatEvents(message: object, { index, keyOf, redact }: ChatContext): SessionEvent[] {
  const { role, content, ...fields } = message as JsonObject;
  const parts = asObjects(content);
  const partsOf = (type: string): JsonObject[] => parts.filter((part) => part.type === type);
  const call = (id: unknown, tool: unknown, input: unknown = {}): SessionEvent => ({
    key: keyOf(`${asText(id)}\n${typeof input === 'string' ? input : argumentLines(input).join('\n')}`),
    kind: 'call',
    callId: asText(id),
    tool: redact(asText(tool)),
    ...describeCall(input, redact),
  });
  const result = (id: unknown, output: unknown, failed: unknown): SessionEvent => ({
    key: keyOf(`${asText(id)}\n${textOf(output)}`),
    kind: 'result',
    callId: asText(id),
    failed: failed === true,
    text: redact(outputOf(output, redact)),
  });

  if (role === 'tool' || role === 'function') return [result(fields.tool_call_id, content, fields.is_error)];
  const raw = textOf(content) || asText(fields.refusal);
  const base = { key: keyOf(raw), text: redact(raw) };
  if (role === 'assistant') {
    const calls = [
      ...asObjects(fields.tool_calls).map((each) => {
        const tool = asObject(each.function ?? each.custom ?? each);
        return call(each.id, tool.name, tool.arguments ?? tool.input);
      }),
      ...asObjects([fields.function_call]).map((tool) => call('', tool.name, tool.arguments)),
      ...partsOf('tool_use').map(({ id, name, input }) => call(id, name, input)),
    ];
    return raw === '' ? calls : [{ ...base, kind: 'message' }, ...calls];
  }
  if (role === 'user') {
    const results = partsOf('tool_result').map((part) => result(part.tool_use_id, part.content, part.is_error));
    const images = parts.filter(({ type }) => IMAGES.has(type)).length;
    return raw === '' && images === 0 ? results : [...results, { ...base, kind: 'person', channel: 'prompt', images }];
  }
  if (raw === '') return [];
  return [{ ...base, kind: 'instruction', origin: 'log', path: redact(`${asText(role)} message ${index + 1}`) }];
}
