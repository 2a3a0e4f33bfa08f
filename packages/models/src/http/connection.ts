import type { Dispatcher } from 'undici';

// undici gives up after 300 s whatever the signal says, which is too soon for a local model. A connection is kept only
// for a call that follows at once, since a router may drop an idle one without a word.
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0, keepAliveTimeout: 2000, keepAliveMaxTimeout: 2000 };

const idle = new Map<string, Set<Connection>>();

/** One connection to an origin, for one request at a time. An idle one does not keep the process alive. */
export class Connection {
  /** It has carried a request before, so the server may have closed it since. */
  reused = false;
  readonly dispatcher: Dispatcher;
  readonly #route: string;
  #closed = false;

  private constructor(dispatcher: Dispatcher, route: string) {
    this.dispatcher = dispatcher;
    this.#route = route;
    dispatcher.on('disconnect', () => {
      this.#closed = true;
      if (idle.get(route)?.has(this)) this.close();
    });
  }

  /** Takes an idle connection if there is one and `reuse` allows it, and otherwise makes one. */
  static async to(origin: string, proxy: string | undefined, reuse: boolean): Promise<Connection> {
    const route = `${origin} ${proxy ?? ''}`;
    const [kept] = (reuse && idle.get(route)) || [];
    if (kept) {
      idle.get(route)?.delete(kept);
      return kept;
    }
    // Once bundled, a CommonJS module that is loaded on demand has only its default export.
    const { Client, ProxyAgent } = (await import('undici')).default;
    return new Connection(proxy ? new ProxyAgent({ uri: proxy, ...OPTIONS }) : new Client(origin, OPTIONS), route);
  }

  /** Leaves it for the next request. */
  release(): void {
    this.reused = true;
    if (this.#closed) this.close();
    else idle.set(this.#route, (idle.get(this.#route) ?? new Set()).add(this));
  }

  close(): void {
    const others = idle.get(this.#route);
    if (others?.delete(this) && others.size === 0) idle.delete(this.#route);
    this.dispatcher.destroy(() => {});
  }
}
