#!/usr/bin/env node
// This is built as CommonJS, so that the hook and an idle `judge` finish without starting Node's ES module loader.
import { runHook } from '@touchstone/hook/run';
import { EXIT } from './exit-code.js';

const [, program = '', command, action, ...flags] = process.argv;

/** A `judge` with nothing new would spend most of its time loading code that it does not run. */
async function answeredAsIdle(): Promise<boolean> {
  if (command !== 'judge') return false;
  const { judgeIdle }: typeof import('./judge/idle.js') = require('./judge-idle.cjs');
  return judgeIdle(process.argv.slice(3));
}

let outputFailed = false;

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

async function runCommand(): Promise<void> {
  // Its answer is written already, and Node's orderly shutdown would only add to the wait.
  if (await answeredAsIdle()) process.exit(0);
  const { main } = await import('./main.js');
  for (const stream of [process.stdout, process.stderr]) stream.on('error', onOutputError);
  // A command that waits for something that can no longer happen must not end as a success.
  const stalled = (): never => process.exit(EXIT.failed);
  process.once('beforeExit', stalled);
  process.exitCode = await main(process.argv);
  process.off('beforeExit', stalled);
}

// The hook runs after every turn, so it goes round the parser and all that the other commands load.
if (command === 'hook' && action === 'run' && !flags.includes('--help') && !flags.includes('-h')) {
  // Unknown flags are ignored, since a hook that fails disturbs the session.
  const words = flags.flatMap((flag) => flag.split(/(?<=^--data-folder)=/));
  runHook({ program, dataFolder: words.find((_, index) => words[index - 1] === '--data-folder') });
  // Node's orderly shutdown would have to share the processor with a worker that is starting.
  process.exit(0);
} else {
  void runCommand();
}
