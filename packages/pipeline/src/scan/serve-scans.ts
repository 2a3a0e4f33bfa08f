import { parentPort, workerData } from 'node:worker_threads';
import { createRedactor } from '@touchstone/redact';
import { type ScanTask, scanEach } from './scan-file.js';

/** The whole work of a thread of `scanLogs`: it answers each lot of tasks with their results, in order. */
export function serveScans(): void {
  const redactor = createRedactor(workerData);
  let queue = Promise.resolve();
  parentPort?.on('message', (tasks: ScanTask[]) => {
    queue = queue.then(async () => parentPort?.postMessage(await scanEach(tasks, redactor)));
  });
}
