import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { plainKey, scratch } from '../__fixtures__/harness.js';
import { costOf, createModel, describeModel, estimateTokens, judgeConfigSchema } from '../index.js';
import { resolveEndpoint } from './endpoint.js';

const pythonFolder = new URL('../../../../../shared/data/python-touchstone/', import.meta.url);
const variable = (name) => `\${${name}}`;

describe('the schema', () => {
  test.for(['judge.example.yaml', 'judge.example.early.yaml'])(
    "loads the Python tool's %s unchanged",
    (name, { skip }) => {
      skip(!existsSync(pythonFolder), '../shared/data is absent');
      const written = parse(readFileSync(new URL(name, pythonFolder), 'utf8'));
      expect(judgeConfigSchema.parse(written)).toEqual(written);
      expect(createModel(written, { env: {} }).destination).toBe('http://localhost:1234/v1');
    },
  );

  test('fills in nothing and accepts quoted values', () => {
    const quoted = {
      max_retries: '0',
      suppress_thinking: 'false',
      price: { input: '0.5', output: 2 },
      endpoint: { api_key: 1234 },
    };
    expect(judgeConfigSchema.parse(quoted)).toEqual({
      max_retries: 0,
      suppress_thinking: false,
      price: { input: 0.5, output: 2 },
      endpoint: { api_key: '1234' },
    });
  });

  test.each([
    { modle: 'x' },
    { max_retries: '' },
    { max_retries: -1 },
    { timeout_s: 'soon' },
    { model: ' ' },
    { endpoint: { base_url: 'localhost:1234' } },
  ])('refuses %j', (config) => {
    expect(judgeConfigSchema.safeParse(config).success).toBe(false);
  });
});

describe('the key', () => {
  const base_url = 'http://127.0.0.1:1234';
  const keyOf = (endpoint, env = {}) => resolveEndpoint('openai', { endpoint }, env).key;

  test('comes from a variable, or from a file before that', () => {
    const [key, HOME] = [plainKey(), scratch()];
    expect(keyOf({ base_url, api_key: variable('JUDGE_KEY') }, { JUDGE_KEY: key })).toBe(key);
    for (const encoding of ['utf8', 'utf16le']) {
      writeFileSync(join(HOME, 'key'), `\uFEFF${key}\r\n`, encoding);
      expect(keyOf({ base_url, api_key: 'other', api_key_file: '~/key' }, { HOME })).toBe(key);
    }
  });

  test("from the environment is for the provider's own origin", () => {
    const env = { OPENAI_API_KEY: plainKey() };
    expect(keyOf({}, env)).toBe(env.OPENAI_API_KEY);
    for (const url of ['https://api.openai.com.example.test', 'http://api.openai.com']) {
      expect(keyOf({ base_url: url }, env)).toBe('not-needed');
    }
  });

  test.each([
    [{ base_url, api_key: variable('JUDGE_KEY') }, 'JUDGE_KEY'],
    [{ base_url, api_key_file: 'no-such-file' }, 'no-such-file'],
    [{ base_url, api_key: 'two\nlines' }, 'line break'],
    [{}, 'OPENAI_API_KEY'],
  ])('%j is an input fault, except for a description', (endpoint, named) => {
    const config = { model: 'm', endpoint };
    expect(() => createModel(config, { env: {} })).toThrow(
      expect.objectContaining({ fault: 'input', message: expect.stringContaining(named) }),
    );
    expect(describeModel(config, { env: {} }).backend).toBe('openai');
  });
});

describe('the description', () => {
  test('is Haiku through the CLI by default', () => {
    const description = describeModel({}, { env: {} });
    expect(description).toMatchObject({
      backend: 'claude-cli',
      name: 'haiku',
      destination: 'Anthropic (through the claude CLI)',
    });
    expect(costOf(description.price, { inputTokens: 2e6, outputTokens: 1e6 })).toBe(0.7);
    expect(estimateTokens('€€a')).toBe(3);
  });

  test("names a gateway, preferring Claude Code's settings as it does", () => {
    const env = { HOME: scratch(), ANTHROPIC_BASE_URL: 'https://me:word@one.example.test/path' };
    expect(describeModel({}, { env }).destination).toBe('https://one.example.test (through the claude CLI)');
    mkdirSync(join(env.HOME, '.claude'));
    writeFileSync(
      join(env.HOME, '.claude', 'settings.json'),
      '{"env":{"ANTHROPIC_BASE_URL":"https://two.example.test"}}',
    );
    expect(describeModel({}, { env }).destination).toContain('two.example.test');
  });

  test.each([
    ['https://example.test/openai?key=word', 'https://example.test/openai/v1'],
    ['https://example.test/v1beta/openai/', 'https://example.test/v1beta/openai'],
    ['https://example.test/api/chat/completions', 'https://example.test/api'],
  ])('gives %s as %s', (base_url, destination) => {
    expect(describeModel({ model: 'm', endpoint: { base_url } }, { env: {} }).destination).toBe(destination);
  });
});
