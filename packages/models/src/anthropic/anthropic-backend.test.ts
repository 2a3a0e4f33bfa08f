import { expect, test } from 'vitest';
import { ask, plainKey, recordingMeter, rejection, serve, verdict } from '../__fixtures__/harness.js';
import { createModel } from '../index.js';

const modelAt = ({ url }, config) =>
  createModel({ backend: 'anthropic', max_retries: 0, endpoint: { base_url: url }, ...config }, { env: {} });

test('sends a schema without the keywords that the API rejects', async () => {
  const [server, key] = [await serve({ json: verdict }), plainKey()];
  await ask(createModel({ backend: 'anthropic' }, { env: { ANTHROPIC_BASE_URL: server.url, ANTHROPIC_API_KEY: key } }));
  const { body, headers } = server.requests[0];
  expect(headers).toMatchObject({ 'x-api-key': key, 'anthropic-version': expect.any(String) });
  expect(Object.keys(body)).toEqual(['model', 'max_tokens', 'system', 'messages', 'output_config']);
  expect(body.model).toBe('claude-haiku-5-5');
  expect(body.output_config.format.schema).toMatchObject({
    additionalProperties: false,
    required: ['rationale', 'score'],
  });
  expect(JSON.stringify(body.output_config)).not.toMatch(/"(?:minimum|maximum|maxLength|\$schema)":/);
});

test('skips thinking blocks and counts cached tokens', async () => {
  const content = [
    { type: 'thinking', thinking: '{"score":1}' },
    { type: 'text', text: JSON.stringify(verdict) },
  ];
  const usage = {
    input_tokens: 600,
    cache_read_input_tokens: 400,
    cache_creation_input_tokens: null,
    output_tokens: 200,
  };
  const [server, meter] = [
    await serve({ status: 200, body: { content, stop_reason: 'end_turn', usage } }),
    recordingMeter(),
  ];
  expect(await ask(modelAt(server), { meter })).toEqual(verdict);
  expect(meter.outcomes[0].spend).toEqual({ inputTokens: 1000, outputTokens: 200, costUsd: 0.0002 });
});

test('falls back to a schema in the prompt, keeping the other hints', async () => {
  const server = await serve(rejection(400, 'output_config.format: not supported by this model'), { json: verdict });
  await ask(modelAt(server, { reasoning_effort: 'low', suppress_thinking: true }));
  const { body, system } = server.requests[1];
  expect([body.output_config, body.thinking]).toEqual([{ effort: 'low' }, { type: 'disabled' }]);
  expect(system).toContain('"rationale"');
});
