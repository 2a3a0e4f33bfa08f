import type { LiveView, Message } from '@touchstone/views';

const MOST_BACKLOG_BYTES = 4 * 1024 * 1024;

/** The stream to one reader. One that falls 4 MiB behind is dropped, and gets a fresh `view` if it comes back. */
export class Client {
  readonly stream: ReadableStream<Uint8Array>;
  readonly #onLeave: () => void;
  readonly #hangUp: () => void;
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;

  constructor(onLeave: () => void, hangUp: () => void) {
    this.#hangUp = hangUp;
    this.#onLeave = onLeave;
    this.stream = new ReadableStream<Uint8Array>(
      {
        start: (controller) => {
          this.#controller = controller;
        },
        cancel: () => void this.#leave(),
      },
      { highWaterMark: 0, size: (chunk) => chunk.byteLength },
    );
  }

  send(bytes: Uint8Array): void {
    const backlog = -(this.#controller?.desiredSize ?? 0);
    if (backlog <= MOST_BACKLOG_BYTES) {
      this.#controller?.enqueue(bytes);
      return;
    }
    // Failing the stream would also do, but the Node adapter prints that on the run's console.
    this.end();
    this.#hangUp();
  }

  /** Ends the stream after what has been sent. */
  end(): void {
    this.#leave()?.close();
  }

  #leave(): ReadableStreamDefaultController<Uint8Array> | undefined {
    const controller = this.#controller;
    this.#controller = undefined;
    this.#onLeave();
    return controller;
  }
}

export const MOST_CLIENTS = 64;
const RECONNECT_MS = 1000;
/** A source that is slow to read is read less often, so that the run beside it keeps most of the core. */
const REST_FACTOR = 3;
const LONGEST_REST_MS = 2000;

const encoder = new TextEncoder();

const frame = ({ event, data }: Message): string => `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;

/** Shares one view among all clients. It looks at the source only while someone is connected. */
export class Hub {
  readonly #view: LiveView;
  readonly #pollMs: number;
  readonly #writable: boolean;
  /** True for a client that has had its opening. */
  readonly #clients = new Map<Client, boolean>();
  #queue: Promise<unknown> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(view: LiveView, pollMs: number, writable = false) {
    this.#writable = writable;
    this.#view = view;
    this.#pollMs = pollMs;
  }

  /** Undefined when there are too many. `hangUp` cuts the connection of a client that has stalled. */
  connect(hangUp: () => void): Client | undefined {
    if (this.#clients.size >= MOST_CLIENTS) return undefined;
    const client: Client = new Client(() => this.#clients.delete(client), hangUp);
    this.#clients.set(client, false);
    void this.refresh();
    return client;
  }

  /** Runs a query on the view once it is up to date. Other calls do not wait for a slow one. */
  async query<Result>(ask: () => Result | Promise<Result>, isSlow = false): Promise<Result> {
    await this.refresh();
    return isSlow ? ask() : this.#inTurn(ask);
  }

  /** Catches up and tells the clients. If the view fails they are let go, since they may have missed a change. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const started = performance.now();
      await this.#broadcast().catch(() => this.#endAll());
      clearTimeout(this.#timer);
      if (this.#clients.size === 0) return;
      const rest = Math.min(REST_FACTOR * (performance.now() - started), LONGEST_REST_MS);
      this.#timer = setTimeout(() => this.refresh(), Math.max(this.#pollMs, rest)).unref();
    });
  }

  /** Sends the last changes, and ends every stream. */
  async close(): Promise<void> {
    if (this.#clients.size > 0) await this.refresh();
    this.#endAll();
    clearTimeout(this.#timer);
  }

  async #broadcast(): Promise<void> {
    const messages = await this.#view.refresh();
    const changes = messages.length > 0 && encoder.encode(messages.map(frame).join(''));
    let opening: Uint8Array | undefined;
    for (const [client, isOpen] of this.#clients) {
      if (!isOpen) {
        opening ??= encoder.encode(`retry: ${RECONNECT_MS}\n${this.#opening().map(frame).join('')}`);
        this.#clients.set(client, true);
        client.send(opening);
      } else if (changes) client.send(changes);
    }
  }

  #opening(): Message[] {
    return this.#view.opening().map(({ event, data }) => ({
      event,
      data: this.#writable && event === 'view' ? { ...data, writable: true } : data,
    }));
  }

  #endAll(): void {
    for (const client of this.#clients.keys()) client.end();
  }

  #inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }
}
