import { runWorker } from '@touchstone/hook';
import { EXIT, type ExitCode } from '../exit-code.js';
import { interruptible } from '../interruptible.js';
import { setUp } from '../set-up.js';
import { keepHeapSmall } from '../tune-engine.js';

export async function hookWork(flags: { readonly dataFolder: string; readonly ticket: number }): Promise<ExitCode> {
  keepHeapSmall();
  await interruptible((signal) => runWorker({ ...flags, setUp, signal }));
  return EXIT.done;
}
