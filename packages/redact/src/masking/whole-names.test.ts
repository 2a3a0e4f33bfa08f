import { expect, test } from 'vitest';
import { createRedactor, userNamesIn } from '../index.js';

const redactor = createRedactor();

test.each([
  ['-Users-john-smith-src-app', '/Users/john.smith/app', '-Users-[USER]-src-app'],
  ['C--Users-Ada-King-app', 'C:\\Users\\Ada King\\app', 'C--Users-[USER]-app'],
  ['-Users-john-smithy-app', '/Users/john.smith', '-Users-[USER]-smithy-app'],
  ['-home-john-smith-app\nin /home/john_smith/app', undefined, '-home-[USER]-app\nin /home/[USER]/app'],
])('masks the whole name in %j from %s', (text, cwd, masked) => {
  expect(redactor.check(redactor.redact(text, undefined, userNamesIn(cwd)))).toBe(masked);
});
