import { expect, test } from 'vitest';
import { ask, failureOf, recordingMeter, rejection, serve } from '../__fixtures__/harness.js';
import { createModel } from '../index.js';

const modelAt = ({ url }, config) => createModel({ model: 'm', endpoint: { base_url: url }, ...config }, { env: {} });
const failure = async (reply) => failureOf(ask(modelAt(await serve(reply), { max_retries: 0 })));

const EXCEEDED = 'You exceeded your current quota, please check your plan and billing details.';
const gemini = (words, ...details) => ({
  status: 429,
  body: [{ error: { code: 429, message: `${EXCEEDED} ${words}`, status: 'RESOURCE_EXHAUSTED', details } }],
});

test.each([
  ['rate-limit', 4200, gemini('Please retry in 4.2s.')],
  ['rate-limit', 31_000, gemini('', { retryDelay: '31s' })],
  ['rate-limit', undefined, gemini('', { violations: [{ quotaId: 'GenerateRequestsPerMinutePerProject' }] })],
  ['quota', 4200, gemini('Please retry in 4.2s.', { violations: [{ quotaId: 'GenerateRequestsPerDayPerProject' }] })],
  ['quota', 4200, gemini('Quota exceeded, limit: 0. Please retry in 4.2s.')],
  ['quota', undefined, rejection(429, EXCEEDED, { code: 'insufficient_quota' })],
  ['rate-limit', 90_500, rejection(429, 'Rate limit reached. Please try again in 1m30.5s.')],
  ['rate-limit', 250, rejection(429, 'Rate limit reached. Please try again in 250ms.')],
  ['rate-limit', 20_000, rejection(429, 'Over the token rate limit. Please retry after 20 seconds.')],
  ['rate-limit', undefined, rejection(429, 'Server is temporarily limiting requests (not your usage limit)')],
  ['auth', undefined, rejection(403, 'This key may not use the model.')],
])('%#: a limit is a %s with a wait of %s ms', async (kind, retryAfterMs, reply) => {
  expect(await failure(reply)).toMatchObject({ kind, retryAfterMs });
});

test.each([
  [403, 'm requires moderation on OpenAI. Your input was flagged for "violence".', {}],
  [403, 'Forbidden.', { metadata: { reasons: ['violence'], flagged_input: 'PRIVATE' } }],
  [403, 'Content violates usage guidelines.', {}],
  [400, 'The response was filtered.', { code: 'content_filter', param: 'prompt' }],
  [400, 'Input data may contain inappropriate content.', { code: 'data_inspection_failed' }],
  [400, 'Content Exists Risk', {}],
  [200, 'Your input was flagged.', { code: 403 }],
])('HTTP %i "%s" refuses this text alone, once and for nothing', async (status, reason, details) => {
  const [server, meter] = [await serve(rejection(status, reason, details)), recordingMeter()];
  const { kind, message } = await failureOf(ask(modelAt(server), { meter }));
  expect([kind, server.requests.length, meter.outcomes[0].spend.inputTokens]).toEqual(['refused', 1, 0]);
  expect(message).toContain(reason);
  expect(message).not.toContain('PRIVATE');
});

test.each([
  ['server', '(an error in an HTTP 200 reply); try again later. It said: Oops.', { error: { message: 'Oops.' } }],
  ['server', '(error 503 in an HTTP 200 reply)', { choices: [{ error: { message: 'Oops.', code: 503 } }] }],
  ['server', 'It said: Oops.', { object: 'error', message: 'Oops.' }],
  ['rate-limit', '(error 429 in an HTTP 200 reply)', { error: { message: 'Slow down.', code: '429' } }],
  ['quota', 'Insufficient credits.', { error: 'Insufficient credits.' }],
  ['auth', 'an error in an HTTP 200 reply', { error: { message: 'No.', type: 'authentication_error' } }],
])('a 200 with an error body is a %s that says "%s"', async (kind, words, body) => {
  expect(await failure({ status: 200, body })).toMatchObject({ kind, message: expect.stringContaining(words) });
});
