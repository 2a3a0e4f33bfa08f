import { CommanderError } from 'commander';
import { EXIT } from './exit-code.js';
import { createProgram } from './program.js';

let outputFailed = false;

/** An expected error says whose fault it is, and its message is all that the person needs. */
async function report(error: unknown): Promise<number> {
  const { redact } = await import('@touchstone/redact');
  const { plain } = await import('./terminal/terminal.js');
  const say = (message: string, code: number = EXIT.failed): number => {
    process.stderr.write(`touchstone: ${plain(message)}\n`);
    return code;
  };
  const { describeOwnFault, isOwnFault } = await import('@touchstone/host');
  if (isOwnFault(error)) return say(describeOwnFault(error, { redact }));
  const { fault, message, stack = message } = error as Error & { fault?: string };
  if (fault) return say(message, fault === 'input' ? EXIT.usage : EXIT.failed);
  const detail = redact(process.env.TOUCHSTONE_DEBUG ? stack : message);
  return say(`Unexpected failure: ${detail} (TOUCHSTONE_DEBUG=1 shows where).`);
}

/** Nothing is thrown, so that a pass under way still ends properly. */
function onOutputError({ code }: NodeJS.ErrnoException): void {
  // The reader has left, as `head` does.
  if (code === 'EPIPE' || outputFailed) return;
  outputFailed = true;
  process.stderr.write(`touchstone: The output could not be written (${code}); check the space where it goes.\n`);
  process.once('exit', (exitCode) => {
    process.exitCode = exitCode || EXIT.failed;
  });
}

/** Runs a command line and returns its exit code. */
export async function main(argv: readonly string[]): Promise<number> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', onOutputError);
  }
  try {
    await createProgram().parseAsync(argv);
    return Number(process.exitCode ?? EXIT.done);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    return report(error);
  }
}
