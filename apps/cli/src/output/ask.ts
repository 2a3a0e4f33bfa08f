import { createInterface } from 'node:readline';
import { InputError } from '@touchstone/config';
import { EXIT } from '../exit-code.js';

/** Asks a question whose default is no. With nobody to ask, it refuses: `what` says what would have happened. */
export async function ask(question: string, what: string): Promise<boolean> {
  if (!process.stdin.isTTY) {
    throw new InputError(`There is no terminal to ask on, and ${what} needs your consent: add --yes to give it.`);
  }
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    prompt.once('close', () => resolve(''));
    prompt.once('SIGINT', () => {
      process.stderr.write('\n');
      prompt.close();
      // Questions come before any work, so there is nothing to wind up.
      process.exit(EXIT.interrupted);
    });
    prompt.question(`${question} [y/N] `, resolve);
  });
  prompt.close();
  return /^y(?:es)?$/i.test(answer.trim());
}
