import { once } from 'node:events';
import { interruptible } from '../interruptible.js';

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
