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
