import { useEffect, useRef, useState } from 'preact/hooks';
import { type Refusal, TOKEN_PARAMETER } from '../../wire.js';

/** A URL beside the page, with the page's token. Empty parameters are left out. */
export function routeUrl(route: string, parameters: Readonly<Record<string, string | undefined>> = {}): string {
  const all = { ...parameters, [TOKEN_PARAMETER]: new URLSearchParams(location.search).get(TOKEN_PARAMETER) };
  const query = new URLSearchParams(Object.entries(all).filter((entry): entry is [string, string] => !!entry[1]));
  return `${route}?${query}`;
}

/** `status` is 0 when the monitor did not answer. */
export type Reply<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly status: number; readonly error: string };

const PATIENCE_MS = 15_000;

/** With a `body`, it is a write, which is waited for however long it takes. */
export async function request<Value>(url: string, body?: object): Promise<Reply<Value>> {
  try {
    const response = await fetch(
      url,
      body
        ? // Under the page's own referrer policy, some browsers would hide the Origin that a write needs.
          { method: 'POST', body: JSON.stringify(body), referrerPolicy: 'same-origin' }
        : { signal: AbortSignal.timeout(PATIENCE_MS) },
    );
    if (response.ok) return { ok: true, value: await response.json() };
    const { error }: Refusal = await response.json().catch(() => ({ error: `Status ${response.status}.` }));
    return { ok: false, status: response.status, error };
  } catch {
    return { ok: false, status: 0, error: 'The monitor does not answer.' };
  }
}

/** A busy run changes many times a second, and a search reads every row. */
const REFRESH_MS = 1000;
const LOOK_MS = 100;
const TYPING_MS = 120;

interface Fetched<Value> {
  readonly url: string;
  readonly reply: Reply<Value>;
}

/**
 * Fetches `url`, and again when `revision` changes or the monitor did not answer. The result is that of the previous
 * URL until the new one has answered, so that nothing flickers.
 */
export function useFetched<Value>(url: string | null, revision: unknown): Fetched<Value> | null {
  const [fetched, setFetched] = useState<Fetched<Value> | null>(null);
  const latest = useRef({ revision, startedAt: Number.NEGATIVE_INFINITY });
  latest.current.revision = revision;

  useEffect(() => {
    if (url === null) return setFetched(null);
    let wanted = true;
    let answered: { revision: unknown } | undefined;

    const refresh = async (): Promise<void> => {
      const { revision } = latest.current;
      const isDue = !answered || answered.revision !== revision;
      if (isDue) {
        const reply = await request<Value>(url);
        if (!wanted) return;
        const silent = !reply.ok && reply.status === 0;
        answered = silent ? undefined : { revision };
        // What was read before the monitor went away stays readable.
        const lost = !reply.ok && (silent || reply.status === 403);
        setFetched((last) => (lost && last?.url === url ? last : { url, reply }));
      }
      timer = setTimeout(refresh, isDue ? REFRESH_MS : LOOK_MS);
    };

    const typing = performance.now() - latest.current.startedAt < REFRESH_MS;
    latest.current.startedAt = performance.now();
    let timer = setTimeout(refresh, typing ? TYPING_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [url]);

  return fetched;
}
