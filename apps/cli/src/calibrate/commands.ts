import type { Command } from 'commander';
import type { ExitCode } from '../exit-code.js';
import { jsonOption, lazy, projectOption, sinceOption } from '../terminal/flags.js';
import type { CalibrateFlags } from './calibrate.js';

type EitherFlags = CalibrateFlags & { readonly bundle?: string; readonly pack?: string };

async function calibrateEither(paths: string[], flags: EitherFlags, command: Command): Promise<ExitCode> {
  const { bundle, labels, pack } = flags;
  if (labels === '' || bundle === '') command.error('error: --labels and --bundle take a path; one is empty.');
  if (bundle === undefined) {
    if (pack !== undefined) command.error('error: --pack is for a bundle; remove it, or add --bundle.');
    return (await import('./calibrate.js')).calibrate(paths, flags);
  }
  if (paths.length > 0) command.error('error: calibrate takes either paths of logs or --bundle; give only one.');
  if (labels === undefined) command.error('error: --bundle needs reference scores; give them with --labels FILE.');
  return (await import('./calibrate.js')).calibrateBundleCommand({ ...flags, bundle, labels });
}

export function defineCalibrateCommands(program: Command): void {
  program
    .command('review')
    .description('step through unmarked findings, and confirm or dismiss each with one key')
    .addOption(projectOption())
    .addOption(sinceOption())
    .action(lazy(async () => (await import('../findings/review.js')).review));

  program
    .command('calibrate')
    .description('measure the judge against labels, or against your own marks')
    .argument('[paths...]', 'only the sessions of these log files or folders')
    .option('--labels <file>', 'labels or reference scores, as JSON Lines or CSV (default: your marks)')
    .option('--bundle <dir>', "compare this bundle's verdicts, and not findings")
    .option('--pack <file>', "a pack to use in place of the bundle's own")
    .addOption(jsonOption())
    .action(lazy(async () => calibrateEither));
}
