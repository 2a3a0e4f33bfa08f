import { expect, test } from 'vitest';
import { startStandIn } from './stand-in.js';

const post = (url, body) => fetch(url, { method: 'POST', body: JSON.stringify({ messages: [], ...body }) });

test('streams an OpenAI reply', async () => {
  const server = await startStandIn(() => ({ text: 'Hello', finishReason: 'max_tokens' }));
  const events = (await (await post(`${server.url}/v1/chat/completions`, { stream: true })).text())
    .trim()
    .split('\n\n');
  await server.close();
  expect(events.pop()).toBe('data: [DONE]');
  expect(events.map((event) => JSON.parse(event.slice('data: '.length)).choices[0])).toMatchObject([
    { delta: { content: 'Hello' } },
    { finish_reason: 'length' },
  ]);
});

test('answers with a tool call', async () => {
  const toolUse = { name: 'Read', input: { file_path: 'a.txt' } };
  const server = await startStandIn(() => ({ toolUse }));
  const message = await (await post(`${server.url}/v1/messages?beta=true`)).json();
  await server.close();
  expect(message).toMatchObject({ stop_reason: 'tool_use', content: [toolUse] });
});

test("does not lose the handler's error", async () => {
  const server = await startStandIn(() => Promise.reject(new Error('Unscripted.')));
  expect((await post(`${server.url}/v1/messages`)).status).toBe(500);
  await expect(server.close()).rejects.toThrow('Unscripted.');
});
