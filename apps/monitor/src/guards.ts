import { TOKEN_PARAMETER } from '@touchstone/views';
import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import type { Tokens } from './tokens.js';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];
const [NONE, SELF] = [["'none'"], ["'self'"]];

export const strictHeaders: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    ...{ defaultSrc: NONE, scriptSrc: SELF, styleSrc: SELF, connectSrc: SELF, imgSrc: [...SELF, 'data:'] },
    ...{ baseUri: NONE, formAction: NONE, frameAncestors: NONE },
  },
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
});

/** Refuses a name that was merely made to resolve to this machine, and a script of another site. Any port will do. */
export function requireHost(hosts: readonly string[]): MiddlewareHandler {
  const allowed = new Set([...LOOPBACK, ...hosts].map((name) => name.toLowerCase()));
  const isAllowed = (host: string): boolean => allowed.has(host.toLowerCase().replace(/:\d+$/, ''));
  return async (context, next) => {
    const host = context.req.header('host') ?? new URL(context.req.url).host;
    const origin = context.req.header('origin')?.replace(/^https?:\/\//, '');
    if (isAllowed(host) && (origin === undefined || isAllowed(origin))) return next();
    return context.json({ error: 'The monitor answers only to its own address: use the URL that it printed.' }, 403);
  };
}

export function requireToken(tokens: Tokens | undefined): MiddlewareHandler {
  return async (context, next) => {
    const given = context.req.query(TOKEN_PARAMETER) ?? '';
    if (!tokens || tokens.accepts(given)) return next();
    return context.json({ error: 'This view is private: use the whole URL that the monitor last printed.' }, 403);
  };
}

export const readOnly: MiddlewareHandler = async (context, next) => {
  context.header('Cache-Control', 'no-store');
  if (['GET', 'HEAD'].includes(context.req.method)) return next();
  return context.json({ error: 'The monitor is read-only: use GET.' }, 405, { Allow: 'GET, HEAD' });
};
