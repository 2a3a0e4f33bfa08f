import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { type Answer, anthropicReply, openAiReply } from './stand-in-replies.js';

export interface StandInRequest {
  readonly api: 'openai' | 'anthropic';
  /** The name of the reply's schema, where the request gives it. */
  readonly stage: string | undefined;
  readonly system: string;
  readonly user: string;
  readonly path: string;
  readonly body: Record<string, unknown>;
  readonly headers: IncomingHttpHeaders;
}

export type StandInReply =
  | Answer
  /** A string body is sent as it is, and anything else as JSON. */
  | { readonly status: number; readonly body?: unknown; readonly headers?: Record<string, string> }
  | { readonly hang: true }
  | { readonly drop: true };

export type StandInHandler = (request: StandInRequest) => StandInReply | Promise<StandInReply>;

export interface StandIn {
  /** The origin, with no `/v1`. */
  readonly url: string;
  /** Every model request so far, in order of arrival. */
  readonly requests: StandInRequest[];
  /** Stops the server, and rejects if the handler ever threw, so that a failed assertion in it is not lost. */
  close(): Promise<void>;
}

type Content = string | readonly { readonly text?: string }[] | null | undefined;

interface WireBody extends Record<string, unknown> {
  readonly system?: Content;
  readonly messages: readonly { readonly role: string; readonly content: Content }[];
  readonly response_format?: { readonly json_schema?: { readonly name?: string } };
  readonly output_config?: { readonly format?: { readonly schema?: { readonly title?: string } } };
}

/** Starts a loopback server that speaks OpenAI chat completions and Anthropic messages, plain and streamed. */
export async function startStandIn(handler: StandInHandler): Promise<StandIn> {
  const requests: StandInRequest[] = [];
  const handlerErrors: unknown[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = (incoming.url ?? '').replace(/\?.*/, '');
    if (incoming.method === 'GET' && path.endsWith('/v1/models')) return sendPlain(response, 200, { data: [] });
    if (incoming.method !== 'POST' || !/\/(?:chat\/completions|v1\/messages)$/.test(path)) {
      return sendPlain(response, 404, { error: { message: 'No such path.' } });
    }
    const request = describe(path, (await json(incoming)) as WireBody, incoming.headers);
    requests.push(request);
    try {
      respond(response, request, await handler(request));
    } catch (error) {
      handlerErrors.push(error);
      sendPlain(response, 500, { error: { message: `The stand-in's handler threw: ${error}` } });
    }
  }

  // A client that is killed while it sends leaves half a body.
  const server = createServer((incoming, response) => serve(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
      if (handlerErrors.length > 0) throw handlerErrors[0];
    },
  };
}

function describe(path: string, body: WireBody, headers: IncomingHttpHeaders): StandInRequest {
  const textOf = (content: Content): string =>
    typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('\n');
  const from = (role: string): Content[] =>
    body.messages.filter((message) => message.role === role).map(({ content }) => content);
  const system = [body.system, ...from('system')].map(textOf).filter(Boolean).join('\n');
  const stage =
    body.response_format?.json_schema?.name ??
    body.output_config?.format?.schema?.title ??
    /must match the JSON schema "([^"]+)"/.exec(system)?.[1];
  const api = path.endsWith('/messages') ? 'anthropic' : 'openai';
  return { api, stage, system, user: from('user').map(textOf).join('\n'), path, body, headers };
}

function respond(response: ServerResponse, request: StandInRequest, reply: StandInReply): void {
  if ('hang' in reply) return;
  if ('drop' in reply) {
    response.destroy();
  } else if ('status' in reply) {
    const fallback = { type: 'error', error: { type: 'api_error', message: `Status ${reply.status}.` } };
    sendPlain(response, reply.status, reply.body ?? fallback, reply.headers);
  } else {
    const { plain, events } = (request.api === 'openai' ? openAiReply : anthropicReply)(
      request.body,
      reply,
      request.system + request.user,
    );
    if (request.body.stream) response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.join(''));
    else sendPlain(response, 200, plain);
  }
}

function sendPlain(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers: Record<string, string> = {},
): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}
