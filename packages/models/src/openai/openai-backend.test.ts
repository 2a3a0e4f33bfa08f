import { expect, test } from 'vitest';
import { ask, failureOf, recordingMeter, rejection, serve, verdict } from '../__fixtures__/harness.js';
import { createModel } from '../index.js';

const modelAt = ({ url }, config) =>
  createModel({ model: 'm', max_retries: 0, endpoint: { base_url: url }, ...config }, { env: {} });
const completion = (message) => ({ status: 200, body: { choices: [{ finish_reason: 'stop', message }] } });

test('asks for a strict, named schema and sends no hint that was not configured', async () => {
  const server = await serve({ json: verdict });
  await ask(modelAt(server));
  const { body } = server.requests[0];
  expect(Object.keys(body)).toEqual(['model', 'messages', 'max_tokens', 'response_format']);
  expect(body.response_format.json_schema).toMatchObject({
    name: 'verdict',
    strict: true,
    schema: { required: ['rationale', 'score'] },
  });
  expect(JSON.stringify(body)).not.toMatch(/\$schema|maxLength/);
});

test('gives up rejected parameters one by one, at no cost in retries', async () => {
  const unknown = ['max_tokens', 'reasoning_effort', 'chat_template_kwargs', 'reasoning_budget', 'response_format'];
  const server = await serve(({ body }) => {
    const name = unknown.find((parameter) => parameter in body);
    return name ? rejection(400, `Unsupported parameter: '${name}'.`) : { json: verdict };
  });
  expect(await ask(modelAt(server, { suppress_thinking: true, temperature: 0, max_tokens: 77 }))).toEqual(verdict);
  const [first, last] = [server.requests[0], server.requests.at(-1)];
  expect(first.body).toMatchObject({
    reasoning_effort: 'none',
    chat_template_kwargs: { enable_thinking: false },
    reasoning_budget: 0,
  });
  expect(server.requests.at(-2).body.response_format).toEqual({ type: 'json_object' });
  expect(last.body).toMatchObject({ max_completion_tokens: 77, temperature: 0 });
  expect(last.system).toContain('"rationale"');
});

test('spells the schema out for a server that ignores it', async () => {
  const server = await serve(({ system }) =>
    system.includes('"rationale"') ? { json: verdict } : { text: 'Four out of five.' },
  );
  expect(await ask(modelAt(server, { max_retries: 1 }))).toEqual(verdict);
});

test.each([
  { content: '', reasoning_content: JSON.stringify(verdict) },
  { content: null, reasoning: JSON.stringify(verdict) },
  { content: JSON.stringify(verdict), reasoning_content: '{"rationale":"draft","score":1}' },
  { content: [{ type: 'thinking' }, { type: 'text', text: JSON.stringify(verdict) }] },
])('finds the answer in %j, and estimates the missing usage', async (message) => {
  const meter = recordingMeter();
  expect(await ask(modelAt(await serve(completion(message))), { meter })).toEqual(verdict);
  expect(meter.outcomes).toMatchObject([{ estimated: true }]);
});

test.each([
  ['unreadable', { content: '', reasoning_content: `Perhaps ${JSON.stringify(verdict)}, or perhaps` }],
  ['refused', { content: null, refusal: 'No.' }],
])('fails as %s on %j', async (kind, message) => {
  expect(await failureOf(ask(modelAt(await serve(completion(message)))))).toMatchObject({ kind });
});
