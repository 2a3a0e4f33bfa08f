import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { type ChatRequest, openChat } from './open-chat.js';

const key = randomBytes(16).toString('hex');
const event = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`;
const delta = (said: object) => event({ choices: [{ delta: said }] });
const text = (...pieces: string[]) => pieces.map((content) => delta({ content })).join('');
const STOP = event({ choices: [{ delta: {}, finish_reason: 'stop' }] });
const END = `${STOP}${event({ choices: [], usage: { prompt_tokens: 7, completion_tokens: 3 } })}data: [DONE]\n\n`;

type Body = Record<string, unknown>;

async function ask(
  reply: string | ((response: ServerResponse, body: Body) => unknown),
  more: Partial<ChatRequest> = {},
  timeout_s = 60,
) {
  const bodies: Body[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Body;
    bodies.push(body);
    if (typeof reply === 'string') response.end(reply);
    else await reply(response, body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const base_url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const chat = openChat({ endpoint: { base_url, api_key: key }, timeout_s }, { env: {} });
  return { ...(await chat.sendAsWritten({ model: 'm', user: 'Hi', ...more })), bodies };
}

test.each([
  ['plain text', text(' One', ' two\n'), ' One two\n', ''],
  ['reasoning_content', delta({ reasoning_content: 'Hm', reasoning: 'Hm' }) + text('Yes'), 'Yes', 'Hm'],
  ['reasoning', delta({ reasoning: 'Hm' }) + text('Yes'), 'Yes', 'Hm'],
  ['split tags', text('<th', 'ink>Hm</thi', 'nk>\n\n', 'Yes'), 'Yes', 'Hm'],
  ['a tag never closed', text('<think>', 'Hm'), '', 'Hm'],
  ['a closing tag alone', text('Hm\n</think>\n', 'Yes'), 'Yes', 'Hm'],
  ['tags that are talked about', text('Use\n<think>\n</think>\n'), 'Use\n<think>\n</think>\n', ''],
  ['comments and CRLF', `: waiting\n\n${text('Yes')}`.replaceAll('\n', '\r\n'), 'Yes', ''],
  ['an echo of the key', text(key.slice(0, 9), key.slice(9)), '[KEY]', ''],
])('reads %s', async (_, stream, said, reasoning) => {
  expect(await ask(stream + END)).toMatchObject({ text: said, reasoning, completionTokens: 3, error: undefined });
});

test('times the first visible text apart from the first token, across a split character', async () => {
  const answer = await ask(async (response) => {
    const rest = Buffer.from(text('Grüße') + END);
    const middle = rest.indexOf('ü') + 1;
    response.write(text('<think>Hm</think>', '\n'));
    response.write(rest.subarray(0, middle));
    await sleep(20);
    response.end(rest.subarray(middle));
  });
  expect(answer.text).toBe('Grüße');
  expect(answer.firstTextAfter).toBeGreaterThan(answer.firstTokenAfter ?? Number.NaN);
});

test('takes an answer with no usage, and one that is not streamed', async () => {
  expect(await ask(text('Yes') + STOP.trim())).toMatchObject({
    text: 'Yes',
    completionTokens: undefined,
    error: undefined,
  });
  const whole = JSON.stringify({ choices: [{ message: { content: 'Yes' } }] });
  expect(await ask(whole)).toMatchObject({ text: 'Yes', firstTextAfter: undefined, error: undefined });
});

test.each([
  ['ends early', text('Half'), /ended before/],
  ['holds a torn event', `${text('Half')}data: {"cho\n\n${END}`, /ended before/],
  [
    'carries an error',
    `${text('Half')}${event({ error: { message: `Out of memory ${key}` } })}${END}`,
    /Out of memory \[KEY]/,
  ],
  ['breaks', (response: ServerResponse) => response.write(text('Half'), () => response.socket?.end()), /broke/],
])('fails a stream that %s, without a retry', async (_, reply, says) => {
  const answer = await ask(reply, { maxRetries: 2 });
  expect(answer.error?.message).toMatch(says);
  expect([answer.text, answer.bodies.length]).toEqual(['Half', 1]);
});

test('fails a page that is no reply, a redirect elsewhere, silence and an endless answer', async () => {
  expect((await ask('<html>Log in</html>')).error?.kind).toBe('unreadable');
  const redirect = (response: ServerResponse) => response.writeHead(307, { location: 'http://127.0.0.1:1/' }).end();
  expect((await ask(redirect)).error?.message).toMatch(/redirect/);
  expect((await ask(() => {}, {}, 0.2)).error?.kind).toBe('timeout');
  expect((await ask(text('x'.repeat(2 ** 20)).repeat(9) + END)).error?.message).toMatch(/8 MiB/);
});

test('retries a busy server, and drops a parameter that it rejects', async () => {
  const dropped: string[] = [];
  let calls = 0;
  const answer = await ask(
    (response, body) => {
      if (calls++ === 0) return response.writeHead(503).end();
      return 'seed' in body ? response.writeHead(400).end('Unknown field seed') : response.end(text('Yes') + END);
    },
    { seed: 1, temperature: 0, maxRetries: 1, onDropped: (message) => dropped.push(message) },
  );
  expect(answer.text).toBe('Yes');
  expect(dropped).toEqual([expect.stringContaining('seed')]);
  expect(answer.bodies[2]).toEqual({
    model: 'm',
    messages: [{ role: 'user', content: 'Hi' }],
    temperature: 0,
    stream: true,
    stream_options: { include_usage: true },
  });
});
