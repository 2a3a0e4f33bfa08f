import { ModelError, overflow } from '../model-error.js';

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const AMOUNT = /(\d{1,9}(?:\.\d{1,12})?) ?(ms|milliseconds?|s|sec(?:ond)?s?|m|min(?:ute)?s?|h|hours?)(?![a-z])/gi;
const STATED_DELAY = new RegExp(
  String.raw`(?:(?:retry|try again) (?:in|after) |please wait |retryDelay\\?": ?\\?")((?:${AMOUNT.source} ?){1,3})`,
  'i',
);

/** `Retry-After` is in seconds or is a date. */
export function retryAfterOf(headers: { get(name: string): string | null }): number | undefined {
  const value = headers.get('retry-after')?.trim();
  if (!value) return undefined;
  const delay = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isFinite(delay) ? Math.max(0, delay) : undefined;
}

/** The wait that an error asks for in words, as in "retry in 4.2s" or "try again in 1m30s", or in `retryDelay`. */
export function delayStatedIn(text: string): number | undefined {
  const stated = STATED_DELAY.exec(text)?.[1]?.toLowerCase();
  if (!stated) return undefined;
  const parts = [...stated.matchAll(AMOUNT)].map(
    ([, amount, unit = '']) => Number(amount) * (UNIT_MS[/^(?:ms|milli)/.test(unit) ? 'ms' : unit.charAt(0)] ?? 0),
  );
  return Math.ceil(parts.reduce((sum, part) => sum + part));
}

export interface Rejection {
  /** Who answered, for the message. */
  readonly who: string;
  readonly status: number;
  /** The server's own words and error codes, with any key removed. */
  readonly said: string;
  /** The whole body, whose details may give a delay or a cause. It is never shown. */
  readonly body?: string;
  /** What to call the status, where the reply did not carry it. */
  readonly label?: string;
  readonly retryAfterMs?: number;
  /** What to do about a refused key, if not to look at the config. */
  readonly keyRemedy?: string;
}

const OVERFLOW =
  /context[ _-]?(?:length|size|window|limit|overflow)|maximum context|(?:prompt|input)(?: is)? too long|too many (?:input )?tokens|max(?:imum)? (?:model|prompt) len|exceeds the maximum number of tokens|request[ _]too[ _]large/i;
// Rate-limit messages often link to a billing page, so that word alone proves nothing.
const QUOTA =
  /insufficient[ _](?:quota|credits?|balance|funds)|exceeded your current quota|credit balance|billing_(?:error|hard_limit|not_active)|usage limit|spend(?:ing)? limit|hit your .{0,20}limit/i;

/** `claude` says this of a 429 that is no limit of the subscription. */
const NOT_A_QUOTA = /not your usage limit|temporarily limiting requests/i;
const SHORT_WINDOW = /per[ _-]?(?:min|second)/i;
/** Gemini suggests a wait of seconds even when the day's quota is gone, or the model has none. */
const LASTING = /PerDay|per_day|limit: 0\b|insufficient_quota/;
const LONGEST_BRIEF_WAIT_MS = 3_600_000;
const FLAGGED =
  /requires moderation|(?:input|prompt|content|request|message) (?:was|has been|is) flagged|flagged_input|moderation_blocked|content[ _-]?(?:filter|moderation|(?:management )?policy)|ResponsibleAIPolicyViolation|violat\w+ (?:our |the )?usage (?:polic|guideline)|data_?inspection_?failed|(?:inappropriate|unsafe|sensitive|prohibited)[ _]content|content exists risk|considered high risk|violated guardrail|guardrail[ _]intervened/i;

/** Classifies an HTTP failure. */
export function statusError(rejection: Rejection): ModelError {
  const { who, status, said, body = '', label = `HTTP ${status}`, keyRemedy = 'check endpoint.api_key' } = rejection;
  const quoted = said ? ` It said: ${said}` : '';
  const all = `${said} ${body}`;
  const stated = delayStatedIn(all);
  const retryAfterMs = stated === undefined ? rejection.retryAfterMs : Math.max(stated, rejection.retryAfterMs ?? 0);
  const rateLimit = (): ModelError => {
    const wait = retryAfterMs ? `in ${Math.ceil(retryAfterMs / 1000)} s` : 'later';
    const message = `The rate limit at ${who} was reached (${label}); try again ${wait} or lower the concurrency.`;
    return new ModelError('rate-limit', message, { retryAfterMs });
  };

  if (NOT_A_QUOTA.test(said)) return rateLimit();
  if (status === 402 || (status < 500 && QUOTA.test(said))) {
    const brief = SHORT_WINDOW.test(all) || (retryAfterMs ?? Number.POSITIVE_INFINITY) <= LONGEST_BRIEF_WAIT_MS;
    if (status === 429 && brief && !LASTING.test(all)) return rateLimit();
    const message = `The quota or credit at ${who} is used up; add to it or wait for it to renew.${quoted}`;
    return new ModelError('quota', message, { retryAfterMs });
  }
  if ([400, 403, 422, 451].includes(status) && FLAGGED.test(all)) {
    const message = `The content filter at ${who} turned this text away (${label}); try another model or server for it.${quoted}`;
    return new ModelError('refused', message, { usage: { inputTokens: 0, outputTokens: 0 } });
  }
  // These replies tend to echo part of the key, so they are not quoted.
  if (status === 401 || status === 403) {
    return new ModelError('auth', `The key was refused by ${who} (${label}); ${keyRemedy}.`);
  }
  if (status === 429 && !/request too large/i.test(said)) return rateLimit();
  if (status === 413 || OVERFLOW.test(said)) return overflow();
  if (status >= 500 || status === 408 || status === 409) {
    return new ModelError('server', `The server at ${who} failed (${label}); try again later.${quoted}`, {
      retryAfterMs,
    });
  }
  const remedy = status === 404 ? "check the model's name and the address" : 'check the config';
  return new ModelError('setup', `The request was rejected by ${who} (${label}); ${remedy}.${quoted}`);
}

const MAX_LENGTH = 2000;
/** A run of a key that is this long gives too much of it away. */
const FRAGMENT_LENGTH = 12;

/** Another program's words, made fit for an error message: one bounded line with no trace of `keys`. */
export function quoteServer(text: string, keys: readonly string[]): string {
  const forms = keys.flatMap((key) => [
    key,
    encodeURIComponent(key),
    JSON.stringify(key).slice(1, -1),
    Buffer.from(key).toString('base64').replace(/=+$/, ''),
  ]);
  const fragments = forms.flatMap((form) =>
    Array.from({ length: form.length - FRAGMENT_LENGTH + 1 }, (_, start) => form.slice(start, start + FRAGMENT_LENGTH)),
  );
  const masked = forms.reduce((rest, form) => rest.replaceAll(form, '[KEY]'), text);
  const words = masked.slice(0, MAX_LENGTH).split(/[\s\p{Cc}]+/u);
  // A secret that the cut has split might no longer be recognised by the redactor.
  if (masked.length > MAX_LENGTH) words.pop();
  return words
    .map((word) => (fragments.some((fragment) => word.includes(fragment)) ? '[KEY]' : word))
    .join(' ')
    .trim();
}
