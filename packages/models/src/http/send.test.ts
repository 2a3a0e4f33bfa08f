import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MAX_REPLY_BYTES } from '../reply/reply-text.js';
import { proxyFor, send } from './send.js';

/** `reply` is told the number of the request. Gives the sockets that the requests came on, and a way to send one. */
async function serve(reply) {
  const sockets = [];
  const server = createServer((request, response) => reply(response, sockets.push(request.socket)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const post = (more = {}, env = {}) =>
    send({ url, method: 'POST', headers: {}, body: '{}', signal: new AbortController().signal, ...more }, env);
  return { server, sockets, url, post };
}

function stopClock() {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
}

test('requests share a connection, except one that goes alone', async () => {
  const { sockets, post } = await serve((response) => response.end());
  for (const alone of [false, false, true, true]) await post({ alone });
  expect(sockets.map((socket) => sockets.indexOf(socket))).toEqual([0, 0, 2, 3]);
});

test.each(['destroy', 'resetAndDestroy'])('a request that crosses a %s of a kept socket is sent again', async (end) => {
  stopClock();
  const { post } = await serve((response, count) => (count === 2 ? response.socket[end]() : response.end(`${count}`)));
  await post();
  expect((await post()).text).toBe('3');
});

test('a request that the server had time to work on is not sent again', async () => {
  stopClock();
  const { sockets, post } = await serve((response, count) => {
    vi.advanceTimersByTime(5000);
    return count === 2 ? response.socket.destroy() : response.end();
  });
  await post();
  await expect(post()).rejects.toThrow();
  expect(sockets).toHaveLength(2);
});

test('an abort ends its own request and no other', async () => {
  const waiting = [];
  const { server, post } = await serve((response) => waiting.push(response));
  const controller = new AbortController();
  const other = post();
  await once(server, 'request');
  const stopped = post({ signal: controller.signal });
  await once(server, 'request');
  controller.abort();
  await expect(stopped).rejects.toThrow();
  waiting[0].end('done');
  expect((await other).text).toBe('done');
});

test('a compressed reply is read, and the limit counts what it unpacks to', async () => {
  const { post } = await serve((response, count) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('x'.repeat(MAX_REPLY_BYTES + count - 1))),
  );
  expect((await post()).text.length).toBe(MAX_REPLY_BYTES);
  await expect(post()).rejects.toThrow('8 MiB');
});

test('HTTPS asks the proxy for a tunnel', async () => {
  const { server, url, post } = await serve(() => {});
  const asked = [];
  server.on('connect', (request, socket) => {
    asked.push(request.url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await expect(post({ url: 'https://model.invalid/v1' }, { HTTPS_PROXY: url })).rejects.toThrow('403');
  expect(asked).toEqual(['model.invalid:443']);
});

test.each([
  ['https://api.example.test', 'http://proxy.test:3128'],
  ['https://notinside.test', 'http://proxy.test:3128'],
  ['https://llm.inside.test', undefined],
  ['https://127.0.0.1:8443', undefined],
  ['http://api.example.test', undefined],
])('%s goes through %s', (url, proxy) => {
  expect(proxyFor(new URL(url), { HTTPS_PROXY: 'proxy.test:3128', NO_PROXY: 'other.test, .inside.test' })).toBe(proxy);
});
