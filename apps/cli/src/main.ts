import { describeOwnFault, environment, isOwnFault, type Surroundings, withSurroundings } from '@touchstone/host';
import { CommanderError } from 'commander';
import { EXIT } from './exit-code.js';
import { createProgram } from './program.js';
import { remark, type Streams, terminal, withStreams } from './terminal/streams.js';

export interface MainOptions extends Surroundings {
  readonly streams?: Streams;
}

/** An expected error says whose fault it is, and its message is all that the person needs. */
async function report(error: unknown): Promise<number> {
  const { fault, message, stack = message } = Object(error) as Error & { fault?: string };
  if (fault && !isOwnFault(error)) {
    remark(`touchstone: ${message}`);
    return fault === 'input' ? EXIT.usage : EXIT.failed;
  }
  const { redact } = await import('@touchstone/redact');
  const unforeseen = `Unexpected failure: ${environment().TOUCHSTONE_DEBUG ? stack : message} (TOUCHSTONE_DEBUG=1 shows where).`;
  remark(`touchstone: ${isOwnFault(error) ? describeOwnFault(error, { redact }) : redact(unforeseen)}`);
  return EXIT.failed;
}

async function run(argv: readonly string[]): Promise<number> {
  try {
    await createProgram().parseAsync(argv, { from: 'node' });
    return terminal().exitCode ?? EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    return report(error);
  }
}

/** Runs a command line, as in `process.argv`, and returns its exit code. Whatever is left out is the process's own. */
export function main(
  argv: readonly string[],
  { streams = process, ...surroundings }: MainOptions = {},
): Promise<number> {
  return withSurroundings(surroundings, () =>
    withStreams(streams, () => {
      terminal().program = argv[1];
      return run(argv);
    }),
  );
}
