import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Redactor, RedactorOptions } from '@touchstone/redact';
import { type FileScan, type ScanTask, scanFile } from './scan-file.js';

/** How to read a large set of logs on several cores. */
export interface ScanThreads {
  /** A script that calls `serveScans`. */
  readonly script: URL;
  /** What the scan's redactor was made from, since each thread makes its own. */
  readonly redaction: RedactorOptions;
}

type Scanner = (task: ScanTask) => Promise<FileScan>;

/** A thread must load and warm up its own code, which less than this does not repay. */
const BYTES_PER_THREAD = 16e6;
/** Each takes about 60 MB. */
const MOST_THREADS = 3;

/** A worker has a second task waiting, so that it never idles while an answer travels. */
function scannersOn(worker: Worker): Scanner[] {
  const answers = on(worker, 'message');
  const scan: Scanner = async (task) => {
    worker.postMessage(task);
    const { done, value } = await answers.next();
    if (done) throw new Error('A thread of the scan has stopped.');
    return value[0];
  };
  return [scan, scan];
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
      this.#workers.length > 0 ? this.#workers.flatMap(scannersOn) : [(task) => scanFile(task, redactor)];
  }

  /** The results, in the order of the tasks. */
  async scan(tasks: readonly ScanTask[], onDone?: (task: ScanTask) => void): Promise<FileScan[]> {
    const results = new Array<FileScan>(tasks.length);
    const waiting = tasks.entries();
    await Promise.all(
      this.#scanners.map(async (scan) => {
        for (const [index, task] of waiting) {
          results[index] = await scan(task);
          onDone?.(task);
        }
      }),
    );
    return results;
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()));
  }
}
