import { createRedactor } from '@touchstone/redact';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { ModelError } from '../model-error.js';
import { callModel } from './call-model.js';

test('a reply that a lowered limit cut off is asked for again with more room', async () => {
  const redactor = createRedactor();
  const limits = [];
  const generate = async ({ maxOutputTokens }) => {
    limits.push(maxOutputTokens);
    if (maxOutputTokens < 2000) throw new ModelError('cut-off', 'Cut off.');
    return { text: '{"ok":true}' };
  };
  const stingy = {
    begin: async (_, smaller) => ({ outputTokens: smaller.at(-1)?.outputTokens, settle: async () => {} }),
  };
  const reply = await callModel({
    model: { name: 'test', destination: 'here', maxRetries: 0, generate },
    name: 'test',
    system: 'Answer.',
    user: redactor.redact('Well?'),
    schema: z.object({ ok: z.boolean() }),
    maxOutputTokens: 8000,
    leastOutputTokens: 500,
    redactor,
    meter: stingy,
  });
  expect([reply, limits]).toEqual([{ ok: true }, [500, 1000, 2000]]);
});
