import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { cliPath } from '@touchstone/test-kit/scratch';
import { Command, Option } from 'commander';
import { PARTS, type Part } from './case.js';
import { RECORDINGS } from './recordings-folder.js';
import { reportText } from './report-text.js';
import { type PartReport, type RunOptions, runPart } from './run-part.js';

type Flags = RunOptions & { readonly part: Part | 'all'; readonly json?: boolean };

// pnpm runs scripts in the workspace's root, but relative paths mean the folder where it was called.
process.chdir(process.env.INIT_CWD ?? '.');
const absolute = (path: string): string => resolve(path);

const program = new Command('pnpm regression')
  .description('Judge the regression set through the built CLI, and score the findings.')
  .addOption(new Option('--part <part>', 'the cases to judge').choices([...PARTS, 'all']).default('all'))
  .option('--judge-config <file>', 'the backend (default: replay the committed recordings)', absolute)
  .option('--verify', 'add the review call')
  .option('--no-verify', 'leave the review call out')
  .option('--record <dir>', 'save replies in this folder, and pay only for those that it lacks', absolute)
  .option('--replay <dir>', 'answer from the replies in this folder', absolute)
  .option('--keep', 'keep the scratch stores and logs')
  .option('--json', 'print one JSON object')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse(process.argv.filter((argument, index) => index !== 2 || argument !== '--'));

const { part, json, ...options } = program.opts<Flags>();
if (!existsSync(cliPath)) program.error(`There is no CLI at ${cliPath}; run \`pnpm build\`, or set TOUCHSTONE_BIN.`);
if (options.record && !options.judgeConfig) program.error('--record needs a model; name one with --judge-config.');
const replay = options.replay ?? (options.judgeConfig ? undefined : RECORDINGS);

try {
  const parts: PartReport[] = [];
  for (const name of part === 'all' ? PARTS : [part]) {
    console.error(`Judging the ${name} part.`);
    const report = await runPart(name, { ...options, replay });
    parts.push(report);
    for (const message of report.trouble) console.error(message);
    if (report.kept) console.error(`Kept: TOUCHSTONE_HOME=${report.kept}`);
    if (!json) console.log(`${reportText(report)}\n`);
  }
  if (json) console.log(JSON.stringify({ parts }, null, 2));
  process.exitCode = parts.every(({ complete }) => complete) ? 0 : 1;
} catch (error) {
  if (!(error instanceof Error)) throw error;
  console.error(error.message);
  process.exitCode = 'fault' in error && error.fault === 'input' ? 2 : 1;
}
