import { createRedactor, SendCheckError } from '@touchstone/redact';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { ask, failureOf, fakeToken, inTurn, recordingMeter, verdict } from '../__fixtures__/harness.js';
import { ModelError } from '../index.js';
import { retryDelay } from './call-model.js';

const usage = { inputTokens: 100, outputTokens: 10 };
const good = { text: JSON.stringify(verdict), usage };

function scripted(replies, fields = {}) {
  const next = inTurn(replies);
  const requests = [];
  const generate = async (request) => {
    requests.push(request);
    const reply = next(request);
    if (reply instanceof Error) throw reply;
    return reply;
  };
  return { name: 'scripted', destination: 'nowhere', price: { input: 1, output: 5 }, requests, generate, ...fields };
}

describe('what is sent', () => {
  test('a message that fails the send check is neither metered nor sent', async () => {
    const [model, meter] = [scripted([good]), recordingMeter()];
    await expect(ask(model, { user: `use ${fakeToken()}`, meter })).rejects.toBeInstanceOf(SendCheckError);
    expect([model.requests, meter.calls]).toEqual([[], []]);
  });

  test("a user's pattern that matches the system prompt masks it and blocks nothing", async () => {
    const model = scripted([good]);
    const redactor = createRedactor({ patterns: [{ name: 'word', regex: 'a judge|score' }] });
    expect(await ask(model, { redactor })).toEqual(verdict);
    expect(model.requests[0].system).not.toContain('a judge');
  });

  test('a lenient schema is asked for in full and in order', async () => {
    const model = scripted([{ text: '{"why":"x","score":"3"}' }]);
    const schema = z.object({
      why: z.string().transform((text) => text.trim()),
      score: z.preprocess(Number, z.number().int()),
      flag: z.boolean().catch(false),
      note: z.string().optional(),
    });
    expect(await ask(model, { schema })).toEqual({ why: 'x', score: 3, flag: false });
    expect(model.requests[0].schema.json).toEqual({
      type: 'object',
      properties: {
        why: { type: 'string' },
        score: { type: 'integer' },
        flag: { type: 'boolean' },
        note: { type: 'string' },
      },
      required: ['why', 'score', 'flag', 'note'],
      additionalProperties: false,
    });
  });

  test('the wire schema is asked for, with its descriptions redacted', async () => {
    const [model, token] = [scripted([good]), fakeToken()];
    await ask(model, { wireSchema: z.object({ score: z.number().describe(`as in ${token}`) }) });
    expect(model.requests[0].schema.json.required).toEqual(['score']);
    expect(JSON.stringify(model.requests)).not.toContain(token);
  });
});

describe('replies', () => {
  test('a secret is masked even behind a JSON escape or in a key', async () => {
    const token = fakeToken();
    const model = scripted([{ text: `{"${token}": ["\\u0067${token.slice(1)}"]}` }]);
    const value = await ask(model, { schema: z.record(z.string(), z.array(z.string())) });
    expect(Object.keys(value)).toHaveLength(1);
    expect(JSON.stringify(value)).not.toContain(token.slice(4));
  });

  test.each([
    ['prose', { text: 'Looks fine.' }, {}, 'no JSON'],
    ['a score out of range', { text: '{"rationale":"","score":9}' }, {}, 'score'],
    ['a reply that validate refuses', good, { validate: () => 'record r2 has no label' }, 'record r2 has no label'],
    ['deep nesting', { text: `{"score":${'['.repeat(9000)}${']'.repeat(9000)}}` }, {}, 'nested'],
    ['no text', {}, {}, 'no text'],
  ])('%s is retried, paid for and then a failure', async (_, reply, options, reason) => {
    const meter = recordingMeter();
    const error = await failureOf(ask(scripted([reply]), { meter, ...options }));
    expect(error).toMatchObject({ kind: 'unreadable', message: expect.stringContaining(reason) });
    expect(meter.outcomes.map(({ failure, spend }) => [failure.kind, spend.inputTokens > 0])).toEqual(
      Array(3).fill(['unreadable', true]),
    );
  });

  test('any model may reply with 8 MiB and no more', async () => {
    const ofSize = (bytes) => ask(scripted([{ text: good.text.padEnd(bytes) }], { maxRetries: 0 }));
    expect(await ofSize(8 * 2 ** 20)).toEqual(verdict);
    await expect(ofSize(8 * 2 ** 20 + 1)).rejects.toThrow('over the limit of 8 MiB');
  });

  test('a cut-off reply is retried with more room, unless the limit is fixed', async () => {
    const replies = [new ModelError('cut-off', 'Cut.'), good];
    const [free, fixed] = [scripted(replies), scripted(replies, { maxOutputTokens: 50 })];
    await Promise.all([ask(free), ask(fixed)]);
    expect(free.requests.map((request) => request.maxOutputTokens)).toEqual([300, 600]);
    expect(fixed.requests.map((request) => request.maxOutputTokens)).toEqual([50, 50]);
  });
});

describe('the meter', () => {
  test('is told a ceiling, then the exact spend', async () => {
    const meter = recordingMeter();
    await ask(scripted([good]), { meter, text: 'é'.repeat(3000) });
    expect(meter.calls).toMatchObject([{ stage: 'verdict', bytes: 6000, ceiling: { outputTokens: 300 } }]);
    expect(meter.calls[0].ceiling.inputTokens).toBeGreaterThan(6016 / 2);
    expect(meter.outcomes).toEqual([{ spend: { ...usage, costUsd: 0.00015 }, estimated: false }]);
  });

  test('applies the surcharge for a long prompt', async () => {
    const meter = recordingMeter();
    await ask(scripted([good], { price: { input: 1, output: 5, longPrompt: { above: 99, factor: 2 } } }), { meter });
    expect(meter.outcomes[0].spend.costUsd).toBe(0.0003);
  });

  test.each(['begin', 'settle'])('an error from %s is passed on with no retry', async (step) => {
    const [model, stop] = [scripted([{ text: 'garbage' }]), new ModelError('server', 'The lease is lost.')];
    const fail = () => Promise.reject(stop);
    const meter = { begin: step === 'begin' ? fail : async () => ({ settle: fail }) };
    await expect(ask(model, { meter })).rejects.toBe(stop);
    expect(model.requests).toHaveLength(step === 'begin' ? 0 : 1);
  });

  test('an abort during the reservation sends nothing and settles at zero', async () => {
    const [model, meter, controller] = [scripted([good]), recordingMeter(), new AbortController()];
    const begin = (call) => {
      controller.abort();
      return meter.begin(call);
    };
    expect(await failureOf(ask(model, { meter: { begin }, signal: controller.signal }))).toMatchObject({
      kind: 'aborted',
    });
    expect(model.requests).toEqual([]);
    expect(meter.outcomes).toMatchObject([{ spend: { inputTokens: 0 }, estimated: false }]);
  });
});

describe('retries', () => {
  test.each(['auth', 'quota', 'setup', 'overflow'])(
    '%s from another copy of the class is not repeated',
    async (kind) => {
      const model = scripted([Object.assign(new Error('No.'), { name: 'ModelError', kind })]);
      expect(await failureOf(ask(model))).toMatchObject({ kind });
      expect(model.requests).toHaveLength(1);
    },
  );

  test('dropping a parameter is free, and still bounded', async () => {
    const dropped = new ModelError('parameter', 'Dropped.');
    expect(await ask(scripted([dropped, dropped, good], { maxRetries: 0 }))).toEqual(verdict);
    expect(await failureOf(ask(scripted([dropped])))).toMatchObject({ kind: 'parameter' });
  });

  test('the wait grows, has jitter and is at least Retry-After', () => {
    const server = new ModelError('server', '');
    expect(retryDelay(server, 1)).toBeGreaterThan(retryDelay(server, 0));
    expect(new Set([0, 0, 0].map((retries) => retryDelay(server, retries))).size).toBeGreaterThan(1);
    expect(retryDelay(new ModelError('rate-limit', '', { retryAfterMs: 9000 }), 0)).toBeGreaterThanOrEqual(9000);
  });

  test('an abort ends the wait', async () => {
    const controller = new AbortController();
    const model = scripted([new ModelError('rate-limit', 'Wait.', { retryAfterMs: 119_000 })]);
    const meter = { begin: async () => ({ settle: async () => controller.abort() }) };
    expect(await failureOf(ask(model, { meter, signal: controller.signal }))).toMatchObject({ kind: 'aborted' });
    expect(model.requests).toHaveLength(1);
  });

  test('any other throw is wrapped and redacted', async () => {
    const token = fakeToken();
    const error = await failureOf(ask(scripted([new TypeError(`bad ${token}`)], { maxRetries: 0 })));
    expect(error).toMatchObject({ name: 'ModelError', kind: 'server', fault: 'run' });
    expect(`${error.stack}${error.cause}`).not.toContain(token);
  });

  test('a bug in one of our own backends is passed on as a bug', async () => {
    const bug = new TypeError('x is undefined');
    expect(await failureOf(ask({ ...scripted([bug]), builtIn: true }))).toBe(bug);
  });
});
