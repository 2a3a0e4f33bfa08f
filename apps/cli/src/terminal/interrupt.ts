import { once } from 'node:events';
import { EXIT } from '../exit-code.js';
import { streams } from './terminal.js';

/** SIGBREAK is Ctrl-Break, on Windows. */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const;
/** A terminal signals the whole process group, and a parent such as pnpm then passes the same signal on. */
const ECHO_MS = 1000;

/** Runs work that Ctrl-C asks to stop. A second Ctrl-C does not wait. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  // Signals are the process's, and not those of a command that a program runs inside itself.
  if (streams() !== process) return work(controller.signal);
  let firstAt: number | undefined;
  const interrupt = (): void => {
    firstAt ??= Date.now();
    if (Date.now() - firstAt > ECHO_MS) process.exit(EXIT.interrupted);
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}

/** Listens for Ctrl-C from now on. `ended` resolves at the first, or on `release`. */
export function untilInterrupted(): { readonly ended: Promise<unknown>; isOver(): boolean; release(): void } {
  const over = new AbortController();
  const release = (): void => over.abort();
  const ended = interruptible((signal) => {
    signal.addEventListener('abort', release);
    return once(over.signal, 'abort');
  });
  return { ended, isOver: () => over.signal.aborted, release };
}
