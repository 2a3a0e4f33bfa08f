import { expect, test } from 'vitest';
import { proxyFor } from './proxy-for.js';

test.each([
  ['https://api.example.test', 'http://proxy.test:3128'],
  ['https://notinside.test', 'http://proxy.test:3128'],
  ['https://llm.inside.test', undefined],
  ['https://127.0.0.1:8443', undefined],
  ['http://api.example.test', undefined],
])('%s goes through %s', (url, proxy) => {
  expect(proxyFor(new URL(url), { HTTPS_PROXY: 'proxy.test:3128', NO_PROXY: 'other.test, .inside.test' })).toBe(proxy);
});
