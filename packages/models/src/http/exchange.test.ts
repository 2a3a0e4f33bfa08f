import { afterEach, describe, expect, test, vi } from 'vitest';
import {
  ask,
  closedUrl,
  failureOf,
  plainKey,
  recordingMeter,
  rejection,
  serve,
  verdict,
} from '../__fixtures__/harness.js';
import { checkModel, createModel } from '../index.js';

afterEach(() => vi.unstubAllEnvs());

describe.each(['openai', 'anthropic'])('%s', (backend) => {
  const configAt = (base_url, { api_key, ...rest } = {}) => ({
    backend,
    model: 'm',
    max_retries: 0,
    endpoint: { base_url, api_key },
    ...rest,
  });
  const modelAt = (url, config, env = {}) => createModel(configAt(url, config), { env });
  const path = backend === 'openai' ? '/v1/chat/completions' : '/v1/messages';

  test.each(['', '/', '/v1', '/v1/', '/V1', path])('answers at a base_url that ends in "%s"', async (ending) => {
    const [server, meter] = [
      await serve({ json: verdict, usage: { inputTokens: 70, outputTokens: 7 } }),
      recordingMeter(),
    ];
    expect(await ask(modelAt(server.url + ending), { meter })).toEqual(verdict);
    expect(server.requests).toMatchObject([
      { api: backend, path, stage: 'verdict', system: 'You are a judge.', user: 'Judge this answer.' },
    ]);
    expect(meter.outcomes).toEqual([{ spend: { inputTokens: 70, outputTokens: 7, costUsd: null }, estimated: false }]);
  });

  test.each([
    ['auth', 'nothing', { status: 401 }],
    ['quota', 'nothing', rejection(429, 'No more.', { code: 'insufficient_quota' })],
    ['quota', 'nothing', rejection(400, 'Your credit balance is too low.')],
    ['rate-limit', 'nothing', rejection(429, 'Too many tokens a minute; see /billing.')],
    ['setup', 'nothing', rejection(404, 'No such model.')],
    ['setup', 'nothing', rejection(400, 'Bad.')],
    ['overflow', 'nothing', rejection(400, 'Too big.', { code: 400, type: 'exceed_context_size_error' })],
    ['overflow', 'nothing', rejection(400, 'prompt is too long: 9 tokens > 8 maximum')],
    ['overflow', 'nothing', { status: 200, body: { error: 'The prompt is greater than the context length.' } }],
    ['server', 'an estimate', { status: 502, body: '<html>Bad gateway</html>' }],
    ['server', 'an estimate', { drop: true }],
    ['unreadable', 'an estimate', { status: 200, body: '<html>Log in</html>' }],
    ['unreadable', 'an estimate', { status: 200, body: { choices: [] } }],
    ['cut-off', 'an estimate', { text: 'x'.repeat(9 * 2 ** 20) }],
    ['cut-off', 'the usage', { json: verdict, finishReason: 'length' }],
    ['refused', 'the usage', { json: verdict, finishReason: 'refusal' }],
  ])('%s costs %s (%#)', async (kind, cost, reply) => {
    const [server, meter] = [await serve(reply), recordingMeter()];
    expect(await failureOf(ask(modelAt(server.url), { meter }))).toMatchObject({ kind });
    expect(server.requests).toHaveLength(1);
    const [{ spend, estimated }] = meter.outcomes;
    expect([spend.inputTokens > 0, estimated]).toEqual([cost !== 'nothing', cost === 'an estimate']);
  });

  test('a server that is not there costs nothing', async () => {
    const meter = recordingMeter();
    expect(await failureOf(ask(modelAt(await closedUrl()), { meter }))).toMatchObject({ kind: 'unreachable' });
    expect(meter.outcomes).toMatchObject([{ spend: { inputTokens: 0 }, estimated: false }]);
  });

  test('a timeout and an abort are both estimated', async () => {
    const [controller, meter] = [new AbortController(), recordingMeter()];
    const [silent, aborting] = [await serve({ hang: true }), await serve(() => controller.abort() ?? { hang: true })];
    await failureOf(ask(modelAt(silent.url, { timeout_s: 0.1 }), { meter }));
    await failureOf(ask(modelAt(aborting.url), { meter, signal: controller.signal }));
    expect(meter.outcomes).toMatchObject(
      ['timeout', 'aborted'].map((kind) => ({ estimated: true, failure: { kind } })),
    );
  });

  test('a short Retry-After is waited for, and a long one is passed on', async () => {
    const inAnHour = new Date(Date.now() + 3_600_000).toUTCString();
    const server = await serve(...['0', inAnHour].map((wait) => ({ status: 429, headers: { 'retry-after': wait } })));
    expect((await failureOf(ask(modelAt(server.url, { max_retries: 5 })))).retryAfterMs).toBeGreaterThan(3_000_000);
    expect(server.requests).toHaveLength(2);
  });

  test.each([400, 401, 500])('a %i that echoes the key does not reveal it', async (status) => {
    const key = plainKey();
    const server = await serve(rejection(status, `Got ${key}, or ${key.slice(0, 16)}…, or ${btoa(key)}.`));
    const { stack } = await failureOf(ask(modelAt(server.url, { api_key: key })));
    expect(JSON.stringify(server.requests[0].headers)).toContain(key);
    for (const form of [key.slice(0, 16), btoa(key)]) expect(stack).not.toContain(form);
  });

  test("the provider's variables do not reach another host", async () => {
    const [server, secret] = [await serve({ json: verdict }), plainKey()];
    const names = ['OPENAI_API_KEY', 'OPENAI_ORG_ID', 'OPENAI_PROJECT_ID', 'ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'];
    const env = Object.fromEntries(names.map((name) => [name, secret]));
    env[`${backend.toUpperCase()}_CUSTOM_HEADERS`] = `x-gateway: ${secret}\nauthorization: ${secret}`;
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    expect(await ask(modelAt(server.url, {}, env))).toEqual(verdict);
    expect(JSON.stringify(server.requests)).not.toContain(secret);
  });

  test('a redirect is followed only within the origin', async () => {
    const other = await serve({ json: verdict });
    const to = (location) => ({ status: 307, headers: { location } });
    const server = await serve(to(`/moved${path}`), to(other.url + path));
    expect(await failureOf(ask(modelAt(server.url)))).toMatchObject({ kind: 'setup' });
    expect(server.requests.map((request) => request.path)).toEqual([path, `/moved${path}`]);
    expect(other.requests).toEqual([]);
  });

  test('concurrent calls drop a rejected temperature once, and keep the rest', async () => {
    const server = await serve(({ body }) =>
      'temperature' in body ? rejection(400, '`temperature` is not supported.') : { json: verdict },
    );
    const model = modelAt(server.url, { temperature: 0 });
    expect(await Promise.all([ask(model), ask(model)])).toEqual([verdict, verdict]);
    const before = server.requests.length;
    await ask(model);
    expect(server.requests.slice(before)).toMatchObject([{ stage: 'verdict', system: 'You are a judge.' }]);
  });

  const prose = 'The agent ran the tests and said that they passed. ';
  test.each([
    ['a small context', prose.repeat(2000), 4096, 'overflow'],
    ['a context that is filled exactly', prose.repeat(440), 4096, 'overflow'],
    ['a quarter of the bytes', prose.repeat(2000), 25_500, 'answered'],
    ['no count', prose.repeat(2000), 0, 'answered'],
    ['a short prompt', prose, 1, 'answered'],
    ['long runs of one character', `a ${'-'.repeat(200)}\n`.repeat(200), 1200, 'answered'],
    ['an efficient tokeniser on Russian', 'Агент запустил тесты и сообщил результат. '.repeat(900), 8500, 'answered'],
  ])('silent truncation: %s', async (_, text, inputTokens, outcome) => {
    const server = await serve({ json: verdict, usage: { inputTokens, outputTokens: 5 } });
    expect(
      await ask(modelAt(server.url), { text }).then(
        () => 'answered',
        ({ kind }) => kind,
      ),
    ).toBe(outcome);
  });

  test('checkModel asks the model nothing', async () => {
    const server = await serve({ hang: true });
    expect(await checkModel(configAt(server.url), { env: {} })).toEqual({
      ok: true,
      message: expect.stringMatching(/answers\.$/),
    });
    expect(await checkModel(configAt(await closedUrl()), { env: {} })).toEqual({
      ok: false,
      message: expect.stringContaining('ECONNREFUSED'),
    });
    expect(server.requests).toEqual([]);
  });
});
