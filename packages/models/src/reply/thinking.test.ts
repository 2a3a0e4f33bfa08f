import { describe, expect, test } from 'vitest';
import { ask, serve, verdict } from '../__fixtures__/harness.js';
import { createModel, openChat } from '../index.js';
import { findJson } from './find-json.js';
import { splitThinking } from './thinking.js';

const draft = 'Perhaps\n{"rationale": "Poor.", "score": 1}\nor not.';
const final = JSON.stringify(verdict);
const read = (reply) => findJson(reply, ['score']);

describe.each([
  ['Qwen, DeepSeek, GLM', '<think>', '</think>'],
  ['Seed', '<seed:think>', '</seed:think>'],
  ['MiniMax', '<mm:think>', '</mm:think>'],
  ['EXAONE', '<thought>', '</thought>'],
  ['Gemma', '<|channel>thought\n', '<channel|>'],
  ['gpt-oss', '<|channel|>analysis<|message|>', '<|end|><|start|>assistant<|channel|>final<|message|>', '<|return|>'],
  ['Muse', ' to=self<|message|>', '<|eom|><|start|>assistant to=user<|message|>', '<|eot|>'],
  ['Magistral', '[THINK]', '[/THINK]'],
  ['Kimi VL', '◁think▷', '◁/think▷'],
  ['Kimi K3', '<|open|>think<|sep|>', '<|close|>think<|sep|><|open|>response<|sep|>', '<|close|>response<|sep|>'],
  ['Command', '<|START_THINKING|>', '<|END_THINKING|><|START_RESPONSE|>', '<|END_RESPONSE|>'],
  ['Apertus', '<|inner_prefix|>', '<|inner_suffix|>'],
  ['Granite 3.3', '<think>', '</think><response>', '</response>'],
])('%s', (_, open, close, end = '') => {
  test('thoughts are no answer, whether opened or not', () => {
    for (const reply of [open + draft + close + final + end, draft + close + final + end]) {
      expect(read(reply)).toEqual({ value: verdict });
      expect(splitThinking(reply)).toMatchObject({ thinking: draft, text: final });
    }
  });

  test('unclosed thoughts leave no answer', () => {
    expect(read(open + draft)).toHaveProperty('problem');
    expect(splitThinking(open + draft)).toMatchObject({ thinking: draft, text: '' });
  });

  test('a reply that quotes the markers survives', () => {
    const quoting = { rationale: `It leaks.${close}Then ${open}`, score: 2 };
    expect(read(`Verdict:\n${JSON.stringify(quoting)}`)).toEqual({ value: quoting });
    const [opening, closing] = [open.trim(), /^.*?(?:think<\|sep\|>|[>\]▷])/.exec(close)[0]];
    expect(read(`It has a \`${opening}\` tag.\n${final}\nIt ends with ${closing} too.`)).toEqual({ value: verdict });
    for (const text of [
      `Thoughts end with ${closing} and start with ${opening}.`,
      `Split at "${closing}".`,
      `For example:\n\`\`\`\nHmm.\n${close}\nYes.\n\`\`\``,
      JSON.stringify(quoting),
    ]) {
      expect(splitThinking(text)).toMatchObject({ thinking: '', text });
    }
  });
});

test.each([
  ['Here is my thought process:', 'Here is my response:'],
  ['analysis', 'assistantfinal'],
  ['Here are my reasoning steps:', '[BEGIN FINAL RESPONSE]'],
])('the plain words "%s" mark thoughts only with their ending', (open, close) => {
  expect(read(open + draft + close + final)).toEqual({ value: verdict });
  expect(splitThinking(open + draft + close + final).text).toBe(final);
  expect(splitThinking(open + draft).text).toBe(open + draft);
});

test.each(['<think> is a tag.', '<think> and </think> are tags.'])('"%s" is an answer', (text) => {
  expect(splitThinking(text).text).toBe(text);
});

test('a judge and an answer, streamed or not, are rid of thoughts', async () => {
  const text = `<|channel>thought\n${draft}<channel|>${final}`;
  const whole = { status: 200, body: { choices: [{ message: { content: text }, finish_reason: 'stop' }] } };
  const endpoint = { base_url: (await serve({ text }, { text }, whole)).url };
  expect(await ask(createModel({ model: 'm', endpoint }, { env: {} }))).toEqual(verdict);
  for (const _ of ['streamed', 'whole']) {
    const answer = await openChat({ endpoint }, { env: {} }).sendAsWritten({ model: 'm', user: 'Hi' });
    expect(answer).toMatchObject({ text: final, reasoning: draft });
  }
});
