import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';

/** How long after it was made a token is honoured by later starts. */
const LIFETIME_MS = 24 * 3_600_000;
const TIME_DIGITS = 12;
const SIGNATURE_DIGITS = 32;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const same = (a: string, b: string): boolean => timingSafeEqual(digest(a), digest(b));

export interface Tokens {
  /** This start's own, which holds as long as it runs. */
  readonly own: string;
  accepts(given: string): boolean;
}

/** Makes a random token. Starts that share a `secret` honour one another's for a day, so an open page reconnects. */
export function createTokens(secret: string = randomBytes(32).toString('hex')): Tokens {
  const signed = (body: string): string =>
    body + createHmac('sha256', secret).update(body).digest('hex').slice(0, SIGNATURE_DIGITS);
  const own = signed(Date.now().toString(16).padStart(TIME_DIGITS, '0') + randomBytes(16).toString('hex'));
  return {
    own,
    accepts(given) {
      const age = Date.now() - Number.parseInt(given.slice(0, TIME_DIGITS), 16);
      return same(given, own) || (same(given, signed(given.slice(0, -SIGNATURE_DIGITS))) && age < LIFETIME_MS);
    },
  };
}
