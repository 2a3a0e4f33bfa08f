import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { expect, onTestFinished, test } from 'vitest';
import { ask, plainKey, serve, verdict } from '../__fixtures__/harness.js';
import { openAiBackend } from './openai-backend.js';

test.each([true, false])('the key and the query are sent, and the account only if official is %s', async (official) => {
  const [server, key] = [await serve({ json: verdict }), plainKey()];
  const urls = [];
  const note = ({ request }) => urls.push(request.url);
  subscribe('http.server.request.start', note);
  onTestFinished(() => unsubscribe('http.server.request.start', note));
  const endpoint = { baseUrl: `${server.url}/v1`, key, official, query: { 'api-version': '1' } };
  const generate = openAiBackend({ name: 'm', config: {}, env: { OPENAI_ORG_ID: 'acme' }, endpoint });
  expect(await ask({ name: 'm', destination: server.url, generate })).toEqual(verdict);
  const [{ headers }] = server.requests;
  expect([...urls, headers.authorization, headers['openai-organization']]).toEqual([
    '/v1/chat/completions?api-version=1',
    `Bearer ${key}`,
    official ? 'acme' : undefined,
  ]);
});
