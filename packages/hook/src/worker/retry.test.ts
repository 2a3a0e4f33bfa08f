import { expect, test } from 'vitest';
import { nextRetryAt } from './retry.js';

test('a session waits an hour after its first failure, unless the clock then ran ahead', () => {
  const now = Date.now();
  expect(nextRetryAt({ failures: 1, failedAt: now })).toBe(now + 3_600_000);
  expect(nextRetryAt({ failures: 1, failedAt: now + 30 * 86_400_000 })).toBeLessThan(now);
});
