import { on } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';

/** Hands `work` the terminal's keys one at a time, by names such as `a`, `left` and `ctrl-c`, and then restores it. */
export async function withKeys<Result>(work: (nextKey: () => Promise<string>) => Promise<Result>): Promise<Result> {
  const { stdin } = process;
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  const presses = on(stdin, 'keypress', { close: ['end'] });
  try {
    return await work(async () => {
      const { done, value } = await presses.next();
      if (done) return 'ctrl-d';
      const { name = '', ctrl, meta }: Key = value[1];
      return `${ctrl ? 'ctrl-' : ''}${meta && name !== 'escape' ? 'alt-' : ''}${name}`;
    });
  } finally {
    await presses.return?.();
    stdin.setRawMode(false).pause();
  }
}
