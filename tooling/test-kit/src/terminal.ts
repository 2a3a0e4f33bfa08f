import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';

/** Whether util-linux's `script` is there to give a command a pseudo-terminal. */
export const hasTerminal: boolean = /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout);

/** Has bash run a line in a pseudo-terminal. What is written to the child is typed, and its output is the screen. */
export function startInTerminal(
  line: string,
  { env, cwd }: { readonly env: Record<string, string>; readonly cwd?: string },
): ChildProcessWithoutNullStreams {
  return spawn('script', ['-qec', line, '/dev/null'], { cwd, env: { ...env, NO_COLOR: '1', SHELL: '/bin/bash' } });
}
