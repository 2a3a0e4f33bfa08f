import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { TOKEN_PARAMETER } from '@touchstone/views';
import type { Context, MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

/** How long after it was made a token is honoured by later starts. */
const LIFETIME_MS = 24 * 3_600_000;
const TIME_DIGITS = 12;
const SIGNATURE_DIGITS = 32;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const same = (a: string, b: string): boolean => timingSafeEqual(digest(a), digest(b));

interface Tokens {
  /** This start's own, which holds as long as it runs. */
  readonly own: string;
  accepts(given: string, toWrite?: boolean): boolean;
}

/**
 * Makes a random token. Starts that share a `secret` honour one another's for a day, so an open page reconnects. The
 * token of a start that was not `writable` never writes.
 */
export function createTokens(secret: string = randomBytes(32).toString('hex'), writable = false): Tokens {
  const signed = (body: string, writes: boolean): string =>
    body +
    createHmac('sha256', writes ? `${secret} writes` : secret)
      .update(body)
      .digest('hex')
      .slice(0, SIGNATURE_DIGITS);
  const own = signed(Date.now().toString(16).padStart(TIME_DIGITS, '0') + randomBytes(16).toString('hex'), writable);
  return {
    own,
    accepts(given, toWrite = false) {
      const age = Date.now() - Number.parseInt(given.slice(0, TIME_DIGITS), 16);
      const isSigned = (writes: boolean): boolean => same(given, signed(given.slice(0, -SIGNATURE_DIGITS), writes));
      return same(given, own) || ((isSigned(true) || (!toWrite && isSigned(false))) && age < LIFETIME_MS);
    },
  };
}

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

const addresses = ({ req }: Context): { host: string; origin?: string } => ({
  host: req.header('host') ?? new URL(req.url).host,
  origin: req.header('origin')?.replace(/^https?:\/\//, ''),
});

/** Refuses a name that was merely made to resolve to this machine, and a script of another site. Any port will do. */
export function requireHost(hosts: readonly string[]): MiddlewareHandler {
  const allowed = new Set([...LOOPBACK, ...hosts].map((name) => name.toLowerCase()));
  const isAllowed = (host: string): boolean => allowed.has(host.toLowerCase().replace(/:\d+$/, ''));
  return async (context, next) => {
    const { host, origin } = addresses(context);
    if (isAllowed(host) && (origin === undefined || isAllowed(origin))) return next();
    return context.json({ error: 'The monitor answers only to its own address: use the URL that it printed.' }, 403);
  };
}

export function requireToken(tokens: Tokens | undefined): MiddlewareHandler {
  return async (context, next) => {
    const given = context.req.query(TOKEN_PARAMETER) ?? '';
    if (!tokens || tokens.accepts(given, context.req.method === 'POST')) return next();
    return context.json({ error: 'This view is private: use the whole URL that the monitor last printed.' }, 403);
  };
}

/** A write must come from the page itself, and not from another server on this machine, so the port counts too. */
export const requireOwnOrigin: MiddlewareHandler = async (context, next) => {
  const { host, origin } = addresses(context);
  if (origin?.toLowerCase() === host.toLowerCase()) return next();
  return context.json({ error: 'A write needs an Origin that equals its Host, port included.' }, 403);
};

export const noStore: MiddlewareHandler = (context, next) => {
  context.header('Cache-Control', 'no-store');
  return next();
};

export const readOnly: MiddlewareHandler = async (context, next) => {
  if (['GET', 'HEAD'].includes(context.req.method)) return next();
  return context.json({ error: 'The monitor is read-only here: use GET.' }, 405, { Allow: 'GET, HEAD' });
};
