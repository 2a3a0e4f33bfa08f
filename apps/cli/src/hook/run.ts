import { runHook } from '@touchstone/hook/run';

/** Unknown flags are ignored, since a hook that fails disturbs the session. */
export function hookRun(program: string, flags: readonly string[]): void {
  const words = flags.flatMap((flag) => flag.split(/(?<=^--data-folder)=/));
  runHook({ program, dataFolder: words.find((_, index) => words[index - 1] === '--data-folder') });
}
