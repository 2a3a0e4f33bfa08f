import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { refusal, scratch } from '../__fixtures__/scratch.js';
import { loadSettings } from './load-settings.js';

function load({ config, file, env, flags } = {}) {
  const home = scratch({
    ...(config !== undefined && { 'config.yaml': config }),
    ...(file !== undefined && { 'team/judge.yaml': file }),
  });
  const judgeConfigFile = file === undefined ? undefined : '~/team/judge.yaml';
  const places = { HOME: home, USERPROFILE: home, TOUCHSTONE_HOME: home };
  return { home, ...loadSettings({ flags, judgeConfigFile, env: { ...places, ...env } }) };
}

test.each([undefined, '', 'hook:\nredact:\n  patterns:\n'])('config %j gives the defaults', (config) => {
  const { home, ...settings } = load({ config, env: { TOUCHSTONE_MODEL: '' } });
  expect(settings).toEqual({
    judge: {},
    batchTokens: 60_000,
    concurrency: 3,
    lookback: true,
    verify: false,
    dailyTokens: 2_000_000,
    leaseSeconds: 300,
    excludeProjects: [],
    redact: { patterns: [], exceptions: [] },
    hook: { minUnreadBytes: 200_000, idleMinutes: 30 },
    files: config === undefined ? [] : [join(home, 'config.yaml')],
  });
});

test('flag beats environment beats judge config beats config.yaml', () => {
  const settings = load({
    config: 'model: a\nconcurrency: 1\nbatch_tokens: 1000\ndaily_tokens: 1\nlookback: false\nhook: {idle_minutes: 1}',
    file: 'model: b\nconcurrency: 2\nbatch_tokens: 2000\ndaily_tokens: 2\nhook: {min_unread_bytes: 0}',
    env: { TOUCHSTONE_MODEL: 'c', TOUCHSTONE_CONCURRENCY: '5', TOUCHSTONE_BATCH_TOKENS: '3000' },
    flags: { concurrency: 4, lookback: undefined },
  });
  expect(settings).toMatchObject({ concurrency: 4, batchTokens: 3000, dailyTokens: 2, lookback: false });
  expect(settings.hook).toEqual({ idleMinutes: 1, minUnreadBytes: 0 });
  expect(settings.judge).toEqual({ model: 'c' });
});

test('lists add up, and paths follow the file that names them', () => {
  const { home, redact, excludeProjects, judge } = load({
    config: "exclude_projects: [payroll, ~/clients]\nredact: {patterns: ['T-\\d+'], exceptions: [demo]}",
    file: 'exclude_projects: payroll\nredact: {patterns: [{name: host, regex: corp}]}\nendpoint: {api_key_file: key}',
  });
  expect(excludeProjects).toEqual(['payroll', join(home, 'clients')]);
  expect(redact).toEqual({
    patterns: [
      { name: 'custom', regex: 'T-\\d+' },
      { name: 'host', regex: 'corp' },
    ],
    exceptions: ['demo'],
  });
  expect(judge.endpoint.api_key_file).toBe(join(home, 'team/key'));
});

describe('destinations', () => {
  const endpoint = { base_url: 'http://one.test/v1', api_key_file: '/key' };
  const server = { model: 'big', endpoint, context_tokens: 9000, price: { input: 1, output: 2 }, max_retries: 1 };
  const config = JSON.stringify(server);
  const base_url = 'http://two.test/v1';

  test.each([
    [{ file: `endpoint: {base_url: ${base_url}}` }, { backend: 'openai', endpoint: { base_url } }],
    [{ env: { TOUCHSTONE_BASE_URL: base_url } }, { backend: 'openai', endpoint: { base_url } }],
    [{ file: 'backend: anthropic' }, { backend: 'anthropic' }],
    [{ env: { TOUCHSTONE_BACKEND: 'Claude-CLI' } }, { backend: 'claude-cli' }],
    [{ file: 'backend: anthropic', env: { TOUCHSTONE_BACKEND: 'openai' } }, { backend: 'openai' }],
  ])('another one inherits no key, model, price or context size: %j', (layers, judge) => {
    expect(load({ config, ...layers }).judge).toEqual({ ...judge, max_retries: 1 });
  });

  test('the same one, however spelt, inherits them', () => {
    const { judge } = load({ config, env: { TOUCHSTONE_BACKEND: 'openai', TOUCHSTONE_BASE_URL: 'http://ONE.test/' } });
    expect(judge).toMatchObject({ ...server, endpoint: { api_key_file: expect.stringMatching(/key$/) } });
  });

  test('a higher key replaces a lower key file', () => {
    const { judge } = load({ config, env: { TOUCHSTONE_API_KEY: 'mine' } });
    expect(judge.endpoint).toEqual({ base_url: endpoint.base_url, api_key: 'mine' });
  });

  test.each(['claude-cli', 'anthropic'])('a judge config with an endpoint means openai, over %s', (backend) => {
    const { judge } = load({ config: `backend: ${backend}\nmodel: sonnet`, file: `endpoint: {base_url: ${base_url}}` });
    expect(judge).toEqual({ backend: 'openai', endpoint: { base_url } });
  });

  test('a key alone does not change the provider', () => {
    expect(load({ env: { TOUCHSTONE_API_KEY: 'mine' } }).judge).toEqual({});
    expect(load({ config: 'backend: anthropic', file: 'endpoint: {api_key: mine}' }).judge.backend).toBe('anthropic');
  });
});

test("the Python tool's name for a setting overrides ours in a lower layer", () => {
  expect(load({ config: 'timeout_s: 5', file: 'call_timeout_s: 9' }).judge).toEqual({ call_timeout_s: 9 });
});

test.each([
  [{ config: 'batch_tokens: 499' }, /config\.yaml:1: batch_tokens must be at least 500\.$/],
  [
    { file: "redact:\n  patterns:\n    - ok\n    - '(x'" },
    /judge\.yaml:4: redact\.patterns\[1\] .*\(unterminated group\)/,
  ],
  [
    { file: "redact:\n  patterns:\n    - name: a\n      regex: '(x'" },
    /:4: redact\.patterns\[0\]\.regex is not a valid/,
  ],
  [{ config: 'base_url: http://one.test' }, /did you mean base_url, indented under endpoint\?/],
  [{ config: 'price: {input: 0,5, output: 2}' }, /write that with a decimal point/],
  [{ env: { TOUCHSTONE_CONCURRENCY: 'many' } }, /^TOUCHSTONE_CONCURRENCY must be a number/],
  [{ env: { TOUCHSTONE_BASE_URL: 'localhost:1234' } }, /^TOUCHSTONE_BASE_URL must be a URL/],
  [{ flags: { batchTokens: 10 } }, /^--batch-tokens must be at least 500/],
])('refuses %j', (layers, message) => {
  expect(refusal(() => load(layers))).toMatch(message);
});

test('a missing judge config and a misnamed config.yaml are not passed over', () => {
  const home = scratch();
  const judgeConfigFile = join(home, 'judge.yaml');
  expect(refusal(() => loadSettings({ env: { TOUCHSTONE_HOME: home }, judgeConfigFile }))).toContain('does not exist');
  expect(refusal(() => loadSettings({ env: { TOUCHSTONE_HOME: scratch({ 'config.yml': '' }) } }))).toContain('rename');
});

test.for(['judge.example.yaml', 'judge.example.early.yaml'])("loads the Python tool's %s", (name, { skip }) => {
  const judgeConfigFile = fileURLToPath(new URL(`../../../../shared/data/python-touchstone/${name}`, import.meta.url));
  skip(!existsSync(judgeConfigFile), '../shared/data is absent');
  expect(loadSettings({ env: { TOUCHSTONE_HOME: scratch() }, judgeConfigFile }).judge).toMatchObject({
    backend: 'openai',
    model: expect.stringMatching(/^qwen/),
    endpoint: { base_url: 'http://localhost:1234/v1', api_key: 'not-needed' },
    temperature: 0,
  });
});
