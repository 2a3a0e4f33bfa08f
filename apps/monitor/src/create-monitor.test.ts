import { once } from 'node:events';
import { get } from 'node:http';
import { Hono } from 'hono';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createMonitor, serveMonitor } from './index.js';

const page = { html: '<p>Page</p>', script: 'run()', style: 'p{}' };

function madeUpView(isPrivate = false) {
  const pending = [];
  return {
    ...{ isPrivate, pending },
    refresh: async () => pending.splice(0),
    opening: () => [{ event: 'view', data: { hello: 'a\nb' } }],
    routes: { echo: ({ word }) => word && { word } },
  };
}

async function serve(view) {
  const served = await serveMonitor({ view, page, pollMs: 5 });
  onTestFinished(() => served.close());
  const connect = async (path = 'events', options = {}) =>
    (await once(get(served.url + path, { agent: false, ...options }), 'response'))[0].on('error', () => {});
  return { ...served, connect };
}

it('serves only its own routes, to its own host, and only for reading', async () => {
  const { url, connect } = await serve(madeUpView());
  const home = await fetch(url);
  expect(await home.text()).toBe(page.html);
  expect(home.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(await (await fetch(`${url}echo?word=hi`)).json()).toEqual({ word: 'hi' });
  for (const path of ['echo', 'nothing', 'events/more']) expect((await fetch(url + path)).status).toBe(404);
  for (const method of ['POST', 'PUT', 'DELETE']) expect((await fetch(url, { method })).status).toBe(405);
  for (const headers of [{ host: 'rebound.test' }, { host: 'localhost.rebound.test:80' }, { origin: 'http://a.test' }])
    expect((await connect('events', { headers })).statusCode).toBe(403);
  expect((await connect('', { headers: { host: 'LOCALHOST:9000' } })).statusCode).toBe(200);
});

it('answers other routes while a slow one is at work', async () => {
  const view = madeUpView();
  let finish: (answer: object) => void;
  view.routes.slow = () =>
    new Promise((resolve) => {
      finish = resolve;
    });
  const { app } = createMonitor({ view: { ...view, slowRoutes: ['slow'] }, page });
  const slow = app.request('/slow');
  await vi.waitUntil(() => finish);
  expect(await (await app.request('/echo?word=hi')).json()).toEqual({ word: 'hi' });
  finish({ done: true });
  expect(await (await slow).json()).toEqual({ done: true });
});

it('stands under a prefix, and keeps a private view for the holder of the token', async () => {
  const { app, search } = createMonitor({ view: madeUpView(true), page });
  const site = new Hono().route('/tools/monitor', app).get('/other', (context) => context.text('Mine'));
  const status = async (path) => (await site.request(`/tools/monitor${path}`)).status;
  expect((await site.request(`/tools/monitor${search}`)).headers.get('location')).toBe(`/tools/monitor/${search}`);
  for (const path of ['/', '/events', '/echo']) {
    for (const wrong of ['', '?token=', search.slice(0, -1)]) expect(await status(path + wrong)).toBe(403);
  }
  for (const path of [`/${search}`, `/echo${search}&word=a`, '/page.js', '/page.css'])
    expect(await status(path)).toBe(200);
  expect(await status('/nothing')).toBe(404);
  expect((await site.request('/other')).headers.has('content-security-policy')).toBe(false);
});

it('takes 64 clients, and another once one has left', async () => {
  const { url, connect } = await serve(madeUpView());
  await fetch(`${url}events`, { method: 'HEAD' });
  const clients = await Promise.all(Array.from({ length: 64 }, () => connect()));
  expect(clients.filter(({ statusCode }) => statusCode !== 200)).toEqual([]);
  expect(String(await once(clients[0], 'data'))).toContain('event: view\ndata: {"hello":"a\\nb"}\n\n');
  const refused = await fetch(`${url}events`);
  expect([refused.status, (await refused.json()).error]).toEqual([503, expect.stringContaining('64 clients')]);
  clients[0].destroy();
  await vi.waitFor(async () => expect((await connect()).statusCode).toBe(200), 30_000);
});

it('drops a stalled client in silence, while another misses nothing', async () => {
  const view = madeUpView();
  const { connect } = await serve(view);
  const complaint = vi.spyOn(console, 'error');
  const [stalled, reader] = [await connect(), await connect()];
  await once(reader, 'data');
  let bytes = 0;
  reader.on('data', (chunk) => {
    bytes += chunk.length;
  });
  const size = 1024 * 1024;
  for (let sent = 1; sent <= 40; sent++) {
    view.pending.push({ event: 'patch', data: { text: 'x'.repeat(size) } });
    while (bytes < sent * size) await once(reader, 'data');
  }
  await new Promise((resolve) => stalled.on('close', resolve).resume());
  expect([stalled.complete, reader.destroyed]).toEqual([false, false]);
  expect(complaint).not.toHaveBeenCalled();
});

it('writes only when asked to, with a token that may, from its own origin', async () => {
  const written = [];
  const view = { ...madeUpView(true), actions: { note: async (body) => ({ count: written.push(body) }) } };
  const start = (options) => createMonitor({ view, page, secret: 'shared', ...options });
  const [embedded, writable, earlier] = [start(), start({ writable: true }), start({ writable: true })];
  const open = start({ writable: true, view: { ...view, isPrivate: false } });
  const own = { host: 'localhost:4000', origin: 'http://localhost:4000' };
  const post = async ({ app }, search, headers = own, body = '{"a":1}') =>
    (await app.request(`/note${search}`, { method: 'POST', headers, body })).status;

  expect([await post(embedded, embedded.search), await post(open, '')]).toEqual([405, 405]);
  for (const search of ['', '?token=0', embedded.search]) expect(await post(writable, search)).toBe(403);
  for (const origin of ['http://localhost:4001', 'http://localhost', 'http://127.0.0.1:4000', 'null'])
    expect(await post(writable, writable.search, { ...own, origin })).toBe(403);
  expect(await post(writable, writable.search, { host: own.host })).toBe(403);
  expect(await post(writable, writable.search, own, ' '.repeat(70_000))).toBe(413);
  expect((await writable.app.request(`/note${writable.search}`, { headers: own })).status).toBe(404);
  expect(written).toEqual([]);

  expect([await post(writable, writable.search), await post(writable, earlier.search)]).toEqual([200, 200]);
  expect(written).toEqual([{ a: 1 }, { a: 1 }]);
});
