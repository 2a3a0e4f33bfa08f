import { expect, it } from 'vitest';
import { createRedactor, PatternError } from '../index.js';

const withPattern = (regex, name = 'own') => createRedactor({ patterns: [{ name, regex }] });

it('masks and counts by name, through escapes and far into a text', () => {
  const tally = {};
  const masked = withPattern('(?i)acme-\\d+', 'constructor').redact(`${'ACME-123456 '.repeat(999)}acme%2D7`, tally);
  expect(masked).toBe(Array(1000).fill('[REDACTED:constructor]').join(' '));
  expect(tally).toEqual({ constructor: 1000 });
});

it('masks the whole of a very long match', () => {
  expect(withPattern('id_\\w+').redact(`a id_${'z'.repeat(9000)} b`)).toBe('a [REDACTED:own] b');
});

it('never matches inside a marker', () => {
  expect(withPattern('[A-Z]{4}|own').redact('ABCD /home/ada')).toBe('[REDACTED:own] /home/[USER]');
});

it('leaves a value that an exception matches in full', () => {
  const redactor = createRedactor({ exceptions: ['.*@shop\\.org', 'runner'] });
  expect(redactor.redact('a@shop.org a@shop.org.uk /home/runner /home/runner2')).toBe(
    'a@shop.org [EMAIL] /home/runner /home/[USER]',
  );
});

it.each([
  ['(', /not a valid/],
  ...['', 'a*', 'a|', '\\b', '(?=a)', '(a?){3}'].map((regex) => [regex, /empty string/]),
  ...[
    '(a+)+b',
    '(a|aa)+b',
    '(\\w+\\s?)+$',
    '(.*a){12}',
    '.*a.*b.*c',
    '\\d+\\d+x',
    '(x+x+)+y',
    '(a*)*b',
    '(?:\\w|\\d)+!',
  ]
    .concat(`${'a?'.repeat(30)}a{30}`)
    .map((regex) => [regex, /too long/]),
])('refuses %j', (regex, reason) => {
  expect(() => withPattern(regex)).toThrow(reason);
  expect(() => createRedactor({ exceptions: [regex] })).toThrow(expect.objectContaining({ fault: 'input' }));
});

it.each([
  '[\\w.]+@[\\w.]+\\.corp',
  '(?:[a-z0-9-]+\\.)+internal',
  '\\w+(?:-\\w+)*\\.corp',
  '(\\d{1,3}\\.){3}\\d{1,3}',
  'key\\s*=\\s*\\S+',
  '(?<=id=)[a-f\\d]{8,}',
  'Project (?:Red|Rose|Blue).*',
  '\\p{Lu}\\p{Ll}+ Ltd',
])('accepts %j', (regex) => expect(withPattern(regex).redact('plain')).toBe('plain'));

it('refuses a name that cannot stand in a marker', () => {
  expect(() => withPattern('a', 'x]y')).toThrow(PatternError);
});
