/**
 * Works through jobs in order, several at once. The next job starts only once the one before has called `admit` or
 * ended, so that when a budget runs out it is the jobs at the front that were paid for.
 */
export class JobQueue<Job> {
  readonly #waiting: Job[];
  #closed = false;

  constructor(jobs: readonly Job[]) {
    this.#waiting = [...jobs];
  }

  /** Puts jobs at the front, in the order given. */
  addNext(...jobs: Job[]): void {
    this.#waiting.unshift(...jobs);
  }

  /** Starts no more jobs. */
  close(): void {
    this.#closed = true;
  }

  /** Resolves when no job is waiting or running. `work` must not reject. */
  async drain(concurrency: number, work: (job: Job, admit: () => void) => Promise<void>): Promise<void> {
    const running = new Set<Promise<void>>();
    for (;;) {
      const job = this.#closed || running.size >= concurrency ? undefined : this.#waiting.shift();
      if (job === undefined) {
        if (running.size === 0) return;
        await Promise.race(running);
        continue;
      }
      await new Promise<void>((admit) => {
        const task: Promise<void> = work(job, admit).finally(() => {
          running.delete(task);
          admit();
        });
        running.add(task);
      });
    }
  }
}
