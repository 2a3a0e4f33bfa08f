import { useEffect, useRef, useState } from 'preact/hooks';
import { type Reply, request } from './request.js';

/** A busy run changes many times a second, and a search reads every row. */
const REFRESH_MS = 1000;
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
      if (!answered || answered.revision !== revision) {
        const reply = await request<Value>(url);
        if (!wanted) return;
        const silent = !reply.ok && reply.status === 0;
        answered = silent ? undefined : { revision };
        // What was read before the monitor went away stays readable.
        const lost = !reply.ok && (silent || reply.status === 403);
        setFetched((last) => (lost && last?.url === url ? last : { url, reply }));
      }
      timer = setTimeout(refresh, REFRESH_MS);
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
