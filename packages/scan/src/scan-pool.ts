import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { createRedactor, type Redactor, type RedactorOptions } from '@touchstone/redact';
import { type FileScan, type ScanTask, scanEach } from './scan-file.js';

/** How to read a large set of logs on several cores. */
export interface ScanThreads {
  /** A script that calls `serveScans`. */
  readonly script: URL;
  /** What the scan's redactor was made from, since each thread makes its own. */
  readonly redaction: RedactorOptions;
}

type Scanner = (tasks: readonly ScanTask[]) => Promise<FileScan[]>;

/** A thread must load and warm up its own code, which less than this does not repay. */
const BYTES_PER_THREAD = 16e6;
/** Each takes about 60 MB. */
const MOST_THREADS = 3;
/** Files go out in lots of about this size, since each message wakes this thread at the cost of a busy one. */
const LOT_BYTES = 4e6;

/** A worker has a second lot waiting, so that it never idles while an answer travels. */
function scannersOn(worker: Worker): Scanner[] {
  const answers = on(worker, 'message');
  const scan: Scanner = async (tasks) => {
    worker.postMessage(tasks);
    const { done, value } = await answers.next();
    if (done) throw new Error('A thread of the scan has stopped.');
    return value[0];
  };
  return [scan, scan];
}

function* lotsOf(tasks: readonly ScanTask[]): Generator<readonly [start: number, end: number]> {
  let [start, bytes] = [0, 0];
  for (const [index, { file }] of tasks.entries()) {
    bytes += file.size;
    if (bytes < LOT_BYTES && index + 1 < tasks.length) continue;
    yield [start, index + 1];
    [start, bytes] = [index + 1, 0];
  }
}

/** Scans files in worker threads where they pay, and otherwise in this one. */
export class ScanPool {
  readonly #workers: Worker[] = [];
  readonly #scanners: Scanner[];

  constructor(
    { redactor, threads }: { readonly redactor: Redactor; readonly threads?: ScanThreads },
    { files, bytes }: { readonly files: number; readonly bytes: number },
  ) {
    const count = Math.min(MOST_THREADS, availableParallelism(), files, Math.floor(bytes / BYTES_PER_THREAD));
    if (threads && count > 1) {
      const options = { workerData: threads.redaction, resourceLimits: { maxYoungGenerationSizeMb: 24 } };
      this.#workers = Array.from({ length: count }, () => new Worker(threads.script, options));
    }
    this.#scanners =
      this.#workers.length > 0 ? this.#workers.flatMap(scannersOn) : [(tasks) => scanEach(tasks, redactor)];
  }

  /** The results, in the order of the tasks. */
  async scan(tasks: readonly ScanTask[], onDone?: (task: ScanTask) => void): Promise<FileScan[]> {
    const results = new Array<FileScan>(tasks.length);
    const waiting = lotsOf(tasks);
    await Promise.all(
      this.#scanners.map(async (scan) => {
        for (const [start, end] of waiting) {
          const lot = tasks.slice(start, end);
          for (const [index, result] of (await scan(lot)).entries()) results[start + index] = result;
          for (const task of lot) onDone?.(task);
        }
      }),
    );
    return results;
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()));
  }
}

/** The whole work of a thread of `scanLogs`: it answers each lot of tasks with their results, in order. */
export function serveScans(): void {
  const redactor = createRedactor(workerData);
  let queue = Promise.resolve();
  parentPort?.on('message', (tasks: ScanTask[]) => {
    queue = queue.then(async () => parentPort?.postMessage(await scanEach(tasks, redactor)));
  });
}
