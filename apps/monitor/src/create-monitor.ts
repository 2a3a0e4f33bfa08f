import type { HttpBindings } from '@hono/node-server';
import { type LiveView, TOKEN_PARAMETER } from '@touchstone/views';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { basePath } from 'hono/route';
import {
  createTokens,
  noStore,
  readOnly,
  requireHost,
  requireOwnOrigin,
  requireToken,
  strictHeaders,
} from './guards.js';
import { Hub, MOST_CLIENTS } from './hub.js';

export interface MonitorOptions {
  readonly view: LiveView;
  /** Served at `/`, `/page.js` and `/page.css`. */
  readonly page: { readonly html: string; readonly script: string; readonly style: string };
  /** Host names to answer to, besides those of loopback. */
  readonly hosts?: readonly string[];
  /** Lets a private view's links outlive a restart, by up to a day. */
  readonly secret?: string;
  /** How often the source is looked at. The default is 250. */
  readonly pollMs?: number;
  /** Lets the holder of the token make the view's writes. The default is false. */
  readonly writable?: boolean;
}

export interface Monitor {
  readonly app: Hono;
  /** What the page's URL must end in: `?token=…` for a private view, and otherwise nothing. */
  readonly search: string;
  /** Reads the source now, which spares the first client the wait. */
  refresh(): Promise<void>;
  /** Sends the last changes, and ends every stream. */
  close(): Promise<void>;
}

const EVENT_STREAM = { 'Content-Type': 'text/event-stream; charset=utf-8' };

const notFound = (context: Context): Response => context.json({ error: 'There is no such thing here.' }, 404);

const MOST_BODY_BYTES = 64 * 1024;

const smallBody = bodyLimit({
  maxSize: MOST_BODY_BYTES,
  onError: (context) => context.json({ error: 'A write may have 64 KiB at most: send fewer ids at once.' }, 413),
});

function stream(context: Context, hub: Hub): Response {
  // Hono drops the body of a HEAD unread, which would hold a place for ever.
  if (context.req.method === 'HEAD') return context.body(null, 200, EVENT_STREAM);
  const bindings: Partial<HttpBindings> | undefined = context.env;
  const client = hub.connect(() => bindings?.outgoing?.destroy());
  if (!client) {
    const error = `The monitor already has ${MOST_CLIENTS} clients, which is its limit: close one and try again.`;
    return context.json({ error }, 503, { 'Retry-After': '5' });
  }
  const { signal } = context.req.raw;
  if (signal.aborted) client.end();
  signal.addEventListener('abort', () => client.end());
  return context.body(client.stream, 200, EVENT_STREAM);
}

/**
 * Makes the Hono app of a view. It opens no socket.
 *
 * @example
 * const { app } = createMonitor({ view: judgeView({ title: 'Run', events: tailFile(path) }), page });
 * site.route('/monitor', app);
 */
export function createMonitor(options: MonitorOptions): Monitor {
  const { view, page, hosts = [], secret, pollMs = 250, writable } = options;
  const actions = writable && view.isPrivate ? Object.entries(view.actions ?? {}) : [];
  const hub = new Hub(view, pollMs, actions.length > 0);
  const tokens = view.isPrivate ? createTokens(secret, actions.length > 0) : undefined;
  const guard = requireToken(tokens);
  const app = new Hono().use(strictHeaders, requireHost(hosts), noStore);

  for (const [name, action] of actions) {
    app.post(`/${name}`, guard, requireOwnOrigin, smallBody, async (context) => {
      const answer = await action(await context.req.json().catch(() => undefined));
      await hub.refresh();
      return context.json(answer);
    });
  }
  app.use(readOnly);
  app.get('/page.js', (context) =>
    context.body(page.script, 200, { 'Content-Type': 'text/javascript; charset=utf-8' }),
  );
  app.get('/page.css', (context) => context.body(page.style, 200, { 'Content-Type': 'text/css; charset=utf-8' }));
  app.get('/events', guard, (context) => stream(context, hub));
  for (const [name, route] of Object.entries(view.routes)) {
    app.get(`/${name}`, guard, async (context) => {
      const answer = await hub.query(() => route(context.req.query()), view.slowRoutes?.includes(name));
      return answer ? context.json(answer) : notFound(context);
    });
  }
  const linked = Object.entries(view.linked ?? {}).map(([name, other]) => {
    const monitor = createMonitor({ ...options, view: other });
    app.route(`/${name}`, monitor.app);
    return monitor;
  });
  // Under a prefix, Hono's `/` is the prefix without the final slash, which the page's relative URLs need.
  app.get(
    '/*',
    async (context, next) => {
      const rest = context.req.path.slice(basePath(context).replace(/\/$/, '').length);
      if (rest === '') return context.redirect(`${context.req.path}/${new URL(context.req.url).search}`);
      return rest === '/' ? next() : notFound(context);
    },
    guard,
    (context) => context.html(page.html),
  );
  app.onError((error, context) =>
    context.json({ error: error.message }, 'fault' in error && error.fault === 'input' ? 400 : 500),
  );
  return {
    app,
    search: tokens ? `?${TOKEN_PARAMETER}=${tokens.own}` : '',
    refresh: () => hub.refresh(),
    close: async () => void (await Promise.all([hub, ...linked].map((one) => one.close()))),
  };
}
