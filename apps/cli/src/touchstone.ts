#!/usr/bin/env node
import { createRequire } from 'node:module';

const [, program = '', command, action, ...flags] = process.argv;

// The hook runs after every turn, so it goes round the parser and all that the other commands load.
if (command === 'hook' && action === 'run' && !flags.includes('--help') && !flags.includes('-h')) {
  const { hookRun }: typeof import('./commands/hook-run.js') = createRequire(import.meta.url)('./hook-run.cjs');
  hookRun(program, flags);
} else {
  const { main } = await import('./main.js');
  process.exitCode = await main(process.argv);
}
