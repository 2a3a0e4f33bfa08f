import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { expect, it } from 'vitest';
import { redact } from '../index.js';

const { secret: key } = fakeSecret('sk-key');

it.each([
  ['sk-key', 'x', `${key.slice(0, 23)}${btoa('OpenAI')}${key.slice(-20)}`],
  ['huggingface-token', '9', fakeSecret('huggingface-token').secret],
  ['sendgrid-key', '9', fakeSecret('sendgrid-key').secret],
  ['tailscale-key', ' ', fakeSecret('tailscale-key').secret.replace('auth', 'other')],
])('masks a %s of an exact shape after "%s"', (kind, lead, token) => {
  expect(redact(lead + token)).toBe(`${lead}[REDACTED:${kind}]`);
});
