import { useEffect, useState } from 'preact/hooks';
import { applyPatch } from '../../apply-patch.js';
import type { Load, View } from '../../wire.js';
import { request, routeUrl } from './use-fetched.js';

export type Connection = 'connecting' | 'live' | 'offline' | 'expired' | 'busy';

interface Stream {
  readonly connection: Connection;
  /** The last known state, which is kept while offline. */
  readonly view: View | null;
  readonly load: Load | null;
}

const RETRY_MS = { first: 500, most: 3000 };

/** EventSource hides the status of a refusal, so a plain request finds out why there is no stream. */
async function diagnose(): Promise<Connection> {
  const reply = await request(routeUrl('rows', { limit: '1' }));
  if (reply.ok) return 'busy';
  return reply.status === 403 ? 'expired' : 'offline';
}

/** Follows the monitor's events, and connects again for as long as the page is open. */
export function useStream(): Stream {
  const [stream, setStream] = useState<Stream>({ connection: 'connecting', view: null, load: null });

  useEffect(() => {
    let source: EventSource;
    let timer: number | undefined;
    let wait = RETRY_MS.first;

    function connect(): void {
      source = new EventSource(routeUrl('events'));
      source.addEventListener('view', ({ data }) => {
        wait = RETRY_MS.first;
        setStream({ connection: 'live', view: JSON.parse(data), load: null });
      });
      source.addEventListener('patch', ({ data }) => {
        setStream((last) => ({ ...last, view: last.view && applyPatch(last.view, JSON.parse(data)) }));
      });
      source.addEventListener('load', ({ data }) => setStream((last) => ({ ...last, load: JSON.parse(data) })));
      source.addEventListener('error', async () => {
        const refused = source.readyState === EventSource.CLOSED;
        source.close();
        const connection = refused ? await diagnose() : 'offline';
        setStream((last) => ({ ...last, connection }));
        timer = setTimeout(connect, wait);
        wait = Math.min(wait * 2, RETRY_MS.most);
      });
    }

    connect();
    return () => {
      clearTimeout(timer);
      source.close();
    };
  }, []);

  return stream;
}
