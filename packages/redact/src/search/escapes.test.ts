import { fakeSecret, fakeSecrets } from '@touchstone/test-kit/fake-secrets';
import { expect, it } from 'vitest';
import { redact } from '../index.js';
import { unescapeOnce } from './escapes.js';

const code = (letter, digits) => letter.charCodeAt(0).toString(16).padStart(digits, '0');
const json = (text) => JSON.stringify(text);

const ESCAPINGS = {
  'after a literal \\n': (text) => `line\\n${text}\\nline`,
  'after a literal \\t': (text) => `cell\\t${text}\\tcell`,
  JSON: json,
  'JSON twice': (text) => json(json(`a\n${text}\nb`)),
  'JSON with \\/': (text) => json(text).replaceAll('/', '\\/'),
  '\\uXXXX': (text) => text.replace(/./gs, (letter) => `\\u${code(letter, 4)}`),
  percent: (text) => encodeURIComponent(`a ${text} b`),
  'percent twice': (text) => encodeURIComponent(encodeURIComponent(text)),
  'percent in JSON': (text) => json(encodeURIComponent(json(text))),
  entities: (text) => text.replace(/[\W_]/g, (letter) => (letter === '"' ? '&quot;' : `&#x${code(letter, 2)};`)),
  colours: (text) => text.replace(/.{1,7}/gs, '\x1b[1;31m$&\x1b[0m'),
  'colours in JSON': (text) => json(text.replace(/.{1,7}/gs, '\x1b[32m$&')),
  'invisible characters': (text) => text.replace(/.{1,5}/gs, '$&\u200b\u00ad\u{e0041}'),
};

it.each(Object.entries(ESCAPINGS))('finds every family: %s', (_, encode) => {
  for (const { kind, text, secret } of [1, 2, 3].flatMap((seed) => fakeSecrets(seed))) {
    const masked = redact(encode(text));
    expect(masked, kind).toMatch(kind === 'user' || kind === 'email' ? /\[(USER|EMAIL)]/ : `[REDACTED:${kind}]`);
    for (const chunk of secret.match(/[A-Za-z\d]{5}/g) ?? []) {
      if (!`[REDACTED:${kind}]`.includes(chunk)) expect(masked, kind).not.toContain(chunk);
    }
    // Escaped text shows no plain chunk even when unmasked, so its length is held to what the setting needs.
    const setting = encode(text.replace(secret, ''));
    expect(masked.length, kind).toBeLessThan(setting.length + 80);
  }
});

it('leaves JSON valid, and the text around a secret as it was', () => {
  for (const { text } of fakeSecrets()) {
    const plain = `one\n${text}\n"two"`;
    expect(JSON.parse(redact(json(plain)))).toBe(redact(plain));
  }
});

it('masks a password whose own characters look like escapes', () => {
  const { secret } = fakeSecret('password');
  expect(redact(`PASSWORD=${secret}%20${secret} x`)).toBe('PASSWORD=[REDACTED:password] x');
});

it('drops every character of the basic plane that Unicode draws as nothing', () => {
  const ignorable = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter((character) =>
    /\p{Default_Ignorable_Code_Point}/u.test(character),
  );
  const assigned = ignorable.filter((character) => /\p{Assigned}/u.test(character));
  expect(assigned.filter((character) => unescapeOnce(`a${character}b`) !== 'ab')).toEqual([]);
});
