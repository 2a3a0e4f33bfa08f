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
