import { parentPort, workerData } from 'node:worker_threads';
import { createRedactor } from '@touchstone/redact';
import { type ScanTask, scanFile } from './scan-file.js';

/** The whole work of a thread of `scanLogs`: it answers each task with its result, in order. */
export function serveScans(): void {
  const redactor = createRedactor(workerData);
  let queue = Promise.resolve();
  parentPort?.on('message', (task: ScanTask) => {
    queue = queue.then(async () => parentPort?.postMessage(await scanFile(task, redactor)));
  });
}
