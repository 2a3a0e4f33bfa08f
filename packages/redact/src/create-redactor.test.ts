import { fakeSecret, fakeSecrets } from '@touchstone/test-kit/fake-secrets';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRedactor, hasMask, MASK_PATTERN, redact, SendCheckError, sendAsWritten } from './index.js';

const standard = createRedactor();
const custom = createRedactor({
  patterns: [
    { name: 'shout', regex: '[A-Z]{6,}' },
    { name: 'ticket', regex: 'ID=\\S+' },
  ],
  exceptions: ['.*@shop\\.org'],
  userNames: ['ada.king'],
});
const token = fakeSecret('github-token', 2).secret;
const random = fakeSecret('secret').secret;
const settings = { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 600) };

const FRAMES = [
  '<session id="abc">\n',
  '<person turn="3">\n',
  '\n</person>\n',
  '<call n="4" tool="Bash">',
  '</call>\n',
  '\n<omitted chars="1200"/>\n',
];
const FRAGMENTS = [
  ...'password token= PASSWORD= secret: Bearer Authorization: Cookie: --password ID= ta sk- ghp_ eyJ a=b'.split(' '),
  ...'/home/ C:\\Users\\ -Users- ada-king ada@ shop.org x.com :// u:p @ : = " \' \\ \\n \\" % 22 %20 &amp; < > .'.split(
    ' ',
  ),
  ...'[USER] [EMAIL] [REDACTED:password] [REDACTED:other] [REDACTED: ] ¤ 😀 \ud83d \ude00 \u200b \x1b[0m'.split(' '),
  ...[
    ' ',
    '\n',
    '\n',
    '\r\n',
    ': |\n ',
    '\n value: ',
    'mysql -p',
    '-----BEGIN PRIVATE KEY-----',
    '-----END PRIVATE KEY-----',
    'word1',
    random,
  ],
];
const fake = fc.constantFrom(...fakeSecrets().map(({ text }) => text));
const slice = fc.tuple(fake, fc.nat(40), fc.nat(120)).map(([text, from, length]) => text.slice(from, from + length));
const fragment = fc.constantFrom(...FRAGMENTS);
const awkward = fc
  .array(fc.oneof({ arbitrary: fragment, weight: 8 }, fake, slice, fc.string()), { maxLength: 24, size: 'max' })
  .map((parts) => parts.join(''));
const redactors = fc.constantFrom(standard, custom);
const markersIn = (text) => text.match(new RegExp(MASK_PATTERN, 'g')) ?? [];

describe('redact and check', () => {
  it('gives well-formed text that passes the check and does not change again', () => {
    const property = fc.property(redactors, awkward, (redactor, text) => {
      const once = redactor.redact(text);
      const tally = {};
      expect(redactor.redact(redactor.check(once), tally)).toBe(once);
      expect(tally).toEqual({});
      expect(once.isWellFormed()).toBe(true);
      if (once !== text) expect(() => redactor.check(text)).toThrow(SendCheckError);
    });
    fc.assert(property, settings);
  });

  it('masks a token whatever surrounds it', () => {
    const property = fc.property(
      awkward,
      awkward,
      (left, right) => !redact(left + token + right).includes(token.slice(8)),
    );
    fc.assert(property, settings);
  });

  it('masks a key whose lines only a mask brings together', () => {
    const { text, secret } = fakeSecret('private-key');
    const line = secret.slice(0, 24);
    const once = redact(`${text.split('\n')[0]}\nada@shop.org\n${line}\n`);
    expect(standard.check(once)).not.toContain(line);
  });

  it('names the rule and not the text', () => {
    const failure = { name: 'SendCheckError', fault: 'run', rule: 'github-token' };
    expect(() => standard.check(token)).toThrow(expect.objectContaining(failure));
    expect(() => standard.check(token)).not.toThrow(token.slice(4, 12));
  });

  it('lets no look-alike of a marker shield a secret', () => {
    const { secret } = fakeSecret('twilio-key');
    for (const text of [
      `[REDACTED:${secret}]`,
      `password=[REDACTED:${secret.slice(2)}]`,
      `TOKEN=[USER]${secret.slice(2)}`,
    ]) {
      expect(redact(text)).not.toContain(secret.slice(2));
    }
    expect(redact('/home/[USER]ada/x')).toBe('/home/[USER]/x');
  });

  it('tells whether text holds a mask', () => {
    expect([redact(token), token, '[REDACTED]'].map(hasMask)).toEqual([true, false, false]);
  });

  it('masks nothing when text is sent as written', () => {
    expect(sendAsWritten.check(sendAsWritten.redact(token))).toBe(token);
    expect(sendAsWritten.assemble([{ text: token }]).text).toBe(token);
  });
});

describe('cut', () => {
  it('keeps true ends that pass the check and split no marker', () => {
    const property = fc.property(redactors, awkward, fc.nat(120), fc.nat(120), (redactor, raw, head, tail) => {
      const text = redactor.redact(raw);
      const cut = redactor.cut(text, { head, tail });
      const middle = text.slice(cut.head.length, cut.head.length + cut.omitted);
      expect(redactor.check(cut.head) + middle + redactor.check(cut.tail)).toBe(text);
      expect([cut.head, middle, cut.tail].flatMap(markersIn)).toEqual(markersIn(text));
      expect(cut.omitted === 0).toBe(text.length <= head + tail);
      if (cut.omitted > 0) expect([cut.head.length <= head, cut.tail.length <= tail]).toEqual([true, true]);
    });
    fc.assert(property, settings);
  });

  it('moves a cut only when it would make a secret', () => {
    const text = redact(`the task-${random}`);
    expect(standard.cut(text, { head: 3, tail: 44 })).toEqual({ head: 'the', tail: `ask-${random}`, omitted: 2 });
    expect(standard.cut(text, { head: 0, tail: 43 }).tail).toBe(`k-${random}`);
  });
});

describe('part', () => {
  it('covers the text with parts that pass the check', () => {
    const property = fc.property(redactors, awkward, fc.integer({ min: 1, max: 200 }), (redactor, raw, length) => {
      const text = redactor.redact(raw);
      const slices = [];
      for (let start = 0; start < text.length; ) {
        const part = redactor.part(text, start, length);
        expect(part.end).toBeGreaterThan(start);
        slices.push(text.slice(start, part.end));
        expect(redactor.check(part.text)).toBe(redactor.redact(slices.at(-1)));
        start = part.end;
      }
      expect(slices.every((piece) => piece.isWellFormed())).toBe(true);
      expect(slices.flatMap(markersIn)).toEqual(markersIn(text));
    });
    fc.assert(property, settings);
  });

  it('moves the cut rather than mask a word', () => {
    const text = redact(`a long task-${random}`);
    const first = standard.part(text, 0, 9);
    expect(first.text + standard.part(text, first.end, 100).text).toBe(text);
  });
});

describe('assemble', () => {
  const frame = (text) => ({ text, frame: true });

  it('passes the check with every frame intact', () => {
    const content = fc.oneof(awkward, fragment, slice).map((text) => ({ text }));
    const pieces = fc.array(fc.oneof(content, fc.constantFrom(...FRAMES).map(frame)));
    const property = fc.property(redactors, pieces, (redactor, input) => {
      const assembly = redactor.assemble(input);
      expect(assembly.pieces.join('')).toBe(redactor.check(assembly.text));
      expect(assembly.pieces).toHaveLength(input.length);
      for (const [index, piece] of assembly.pieces.entries()) {
        expect(piece).toBe(input[index].frame ? input[index].text : redactor.check(piece));
      }
    });
    fc.assert(property, settings);
  });

  it('masks a secret that is split between pieces', () => {
    const property = fc.property(fc.constantFrom(...fakeSecrets()), fc.nat(), ({ kind, text, secret }, seed) => {
      const at = seed % text.length;
      const tally = {};
      const assembly = standard.assemble([{ text: text.slice(0, at) }, { text: text.slice(at) }], tally);
      expect(assembly.text).not.toContain(secret.slice(-6));
      expect(tally).toHaveProperty([kind]);
    });
    fc.assert(property, settings);
  });

  it('never takes a tag for a value', () => {
    const endings = [
      'password:',
      'password: ',
      'TOKEN="',
      'Authorization: Bearer ',
      '--password ',
      'Cookie: a=',
      '/home/',
    ];
    for (const ending of [...endings, 'https://a:', 'mysql -p', '-----BEGIN PRIVATE KEY-----\n', 'password: |\n  ']) {
      for (const tag of FRAMES) {
        const input = [frame(tag), { text: ending }, frame(tag), { text: 'Then "this" ran@' }, frame(tag)];
        expect(standard.assemble(input).pieces).toEqual(input.map(({ text }) => text));
      }
    }
  });

  it('breaks up content that would make a value of a frame', () => {
    const { pieces } = standard.assemble([{ text: 'It says here that the API_TOKEN=' }, frame(random)]);
    expect(pieces).toEqual(['It says here that the AP[REDACTED:secret]', random]);
  });

  it('refuses frames that hold a secret themselves', () => {
    expect(() => standard.assemble([frame(token), { text: ' a' }])).toThrow(SendCheckError);
  });
});
