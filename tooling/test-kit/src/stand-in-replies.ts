interface Ending {
  /** In either API's words: `length` and `max_tokens` are the same, as are `content_filter` and `refusal`. */
  readonly finishReason?: string;
  /** The default is a quarter of the bytes. With null, an OpenAI reply reports none. */
  readonly usage?: { readonly inputTokens: number; readonly outputTokens: number } | null;
}

interface ToolUse {
  readonly name: string;
  readonly input: unknown;
}

/** What the model says. */
export type Answer = Ending & ({ readonly json: unknown } | { readonly text: string } | { readonly toolUse: ToolUse });

interface WireReply {
  readonly plain: unknown;
  /** The same reply as server-sent events. */
  readonly events: readonly string[];
}

const FINISH_REASONS = [
  { openai: 'stop', anthropic: 'end_turn' },
  { openai: 'length', anthropic: 'max_tokens' },
  { openai: 'content_filter', anthropic: 'refusal' },
  { openai: 'tool_calls', anthropic: 'tool_use' },
];

let replies = 0;

export function openAiReply(body: Record<string, unknown>, answer: Answer, prompt: string): WireReply {
  const { id, text, finish, inputTokens, outputTokens } = spellOut('openai', answer, prompt);
  const said =
    'toolUse' in answer
      ? {
          content: null,
          tool_calls: [{ index: 0, id, type: 'function', function: { name: answer.toolUse.name, arguments: text } }],
        }
      : { content: text };
  const message = { role: 'assistant', ...said };
  const usage =
    answer.usage === null
      ? undefined
      : { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens: inputTokens + outputTokens };
  const head = { id, model: body.model, created: 0 };
  const chunks = [
    { choices: [{ index: 0, delta: message, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason: finish }], usage },
  ].map((chunk) => JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk }));
  return {
    plain: { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason: finish }], usage },
    events: [...chunks, '[DONE]'].map((data) => `data: ${data}\n\n`),
  };
}

export function anthropicReply(body: Record<string, unknown>, answer: Answer, prompt: string): WireReply {
  const { id, text, finish, inputTokens, outputTokens } = spellOut('anthropic', answer, prompt);
  const tool = 'toolUse' in answer ? { type: 'tool_use', id: `toolu_${id}`, ...answer.toolUse } : undefined;
  const usage = { input_tokens: inputTokens, output_tokens: outputTokens };
  const head = { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, stop_sequence: null };
  const delta = tool ? { type: 'input_json_delta', partial_json: text } : { type: 'text_delta', text };
  const events = [
    {
      type: 'message_start',
      message: { ...head, content: [], stop_reason: null, usage: { ...usage, output_tokens: 0 } },
    },
    {
      type: 'content_block_start',
      index: 0,
      content_block: tool ? { ...tool, input: {} } : { type: 'text', text: '' },
    },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: finish, stop_sequence: null }, usage },
    { type: 'message_stop' },
  ];
  return {
    plain: { ...head, content: [tool ?? { type: 'text', text }], stop_reason: finish, usage },
    events: events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`),
  };
}

function spellOut(
  api: 'openai' | 'anthropic',
  answer: Answer,
  prompt: string,
): { id: string; text: string; finish: string; inputTokens: number; outputTokens: number } {
  const text = 'text' in answer ? answer.text : JSON.stringify('json' in answer ? answer.json : answer.toolUse.input);
  const reason = answer.finishReason ?? ('toolUse' in answer ? 'tool_use' : 'stop');
  const finish = FINISH_REASONS.find((names) => Object.values(names).includes(reason))?.[api] ?? reason;
  const tokensOf = (words: string): number => Math.ceil(Buffer.byteLength(words) / 4);
  const usage = answer.usage ?? { inputTokens: tokensOf(prompt), outputTokens: tokensOf(text) };
  return { id: `standin${++replies}`, text, finish, ...usage };
}
