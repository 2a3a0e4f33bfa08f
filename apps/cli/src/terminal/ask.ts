import { on } from 'node:events';
import { createInterface, emitKeypressEvents, type Key } from 'node:readline';
import { InputError } from '@touchstone/host';
import { EXIT } from '../exit-code.js';
import { streams } from './terminal.js';

/** Asks a question whose default is no. With nobody to ask, it refuses: `what` says what would have happened. */
export async function ask(question: string, what: string): Promise<boolean> {
  if (!streams().stdin.isTTY) {
    throw new InputError(`There is no terminal to ask on, and ${what} needs your consent: add --yes to give it.`);
  }
  const prompt = createInterface({ input: streams().stdin, output: streams().stderr });
  const answer = await new Promise<string>((resolve) => {
    prompt.once('close', () => resolve(''));
    prompt.once('SIGINT', () => {
      streams().stderr.write('\n');
      prompt.close();
      // Questions come before any work, so there is nothing to wind up.
      process.exit(EXIT.interrupted);
    });
    prompt.question(`${question} [y/N] `, resolve);
  });
  prompt.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

/** Hands `work` the terminal's keys one at a time, by names such as `a`, `left` and `ctrl-c`, and then restores it. */
export async function withKeys<Result>(work: (nextKey: () => Promise<string>) => Promise<Result>): Promise<Result> {
  const { stdin } = streams();
  emitKeypressEvents(stdin);
  stdin.setRawMode?.(true);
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
    stdin.setRawMode?.(false);
    stdin.pause();
  }
}
