#!/usr/bin/env node
import { createRequire } from 'node:module';

const [, program = '', command, action, ...flags] = process.argv;

/** A `judge` with nothing new would spend most of its time loading code that it does not run. */
async function answeredAsIdle(): Promise<boolean> {
  if (command !== 'judge') return false;
  const { judgeIdle }: typeof import('./commands/judge-idle.js') = createRequire(import.meta.url)('./judge-idle.cjs');
  return judgeIdle(process.argv.slice(3));
}

// The hook runs after every turn, so it goes round the parser and all that the other commands load.
if (command === 'hook' && action === 'run' && !flags.includes('--help') && !flags.includes('-h')) {
  const { hookRun }: typeof import('./commands/hook-run.js') = createRequire(import.meta.url)('./hook-run.cjs');
  hookRun(program, flags);
} else if (!(await answeredAsIdle())) {
  const { main } = await import('./main.js');
  process.exitCode = await main(process.argv);
}
