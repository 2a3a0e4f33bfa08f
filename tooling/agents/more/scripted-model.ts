import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Call {
  readonly tool: string;
  readonly input: object;
}

/** Words that end the turn, or a call. */
export type Reply = string | Call;

function chatChunks(reply: Reply): object[] {
  const id = `call_${crypto.randomUUID().slice(0, 8)}`;
  const [delta, finish_reason] =
    typeof reply === 'string'
      ? [{ content: reply }, 'stop']
      : [
          {
            tool_calls: [
              {
                index: 0,
                id,
                type: 'function',
                function: { name: reply.tool, arguments: JSON.stringify(reply.input) },
              },
            ],
          },
          'tool_calls',
        ];
  const chunk = { id: `chat_${id}`, object: 'chat.completion.chunk', created: 0, model: 'stand-in' };
  const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
  return [
    { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ];
}

function geminiChunk(reply: Reply): object {
  const part = typeof reply === 'string' ? { text: reply } : { functionCall: { name: reply.tool, args: reply.input } };
  return {
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 5, totalTokenCount: 15 },
  };
}

/**
 * A loopback model that speaks Gemini's API and OpenAI's chat completions. `next` answers each request that offers
 * tools, or leaves it open by giving nothing. A request with no tools, as for a title, gets a fixed reply.
 */
export async function scriptedModel(next: (request: string) => Reply | undefined) {
  const server = createServer(async (incoming, response) => {
    const [request, path = ''] = [await text(incoming), incoming.url];
    if (incoming.method !== 'POST' || !path.startsWith('/')) return void response.writeHead(404).end();
    const aside = request.includes('state_snapshot') ? '<state_snapshot>A session</state_snapshot>' : 'A session';
    const reply = JSON.parse(request).tools?.length ? next(request) : aside;
    if (reply === undefined) return;
    const isGemini = path.startsWith('/v1beta');
    if (isGemini && !path.includes('stream')) return void response.end(JSON.stringify(geminiChunk(reply)));
    const lines = (isGemini ? [geminiChunk(reply)] : chatChunks(reply)).map((chunk) => JSON.stringify(chunk));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end([...lines, ...(isGemini ? [] : ['[DONE]'])].map((line) => `data: ${line}\n\n`).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: (): void => server.close().closeAllConnections(),
  };
}
