import type { Command } from 'commander';
import {
  failUnderOption,
  jsonOption,
  langOption,
  lazy,
  noOpenOption,
  parseCount,
  portOption,
  webOption,
} from '../terminal/flags.js';

export function defineEvalCommands(program: Command): void {
  program
    .command('init')
    .description('write a commented pack and configs to start from')
    .argument('[folder]', 'where to write them', '.')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./init.js')).init));

  program
    .command('eval')
    .description("put a pack's prompts to models, and keep the answers and timings in a bundle")
    .option('--pack <file>', "the pack (with --resume, default: the bundle's copy)")
    .requiredOption('-c, --config <file>', 'YAML file that names the endpoint and models')
    .option('--out <folder>', "where to make the bundle's folder (default: the config's output_dir)")
    .option('--run-dir <folder>', "the bundle's folder itself")
    .option('--resume <bundle>', 'continue a bundle, and ask again where an answer failed')
    .option('--models-json <json>', "a JSON list of models, in place of the config's")
    .option('--strict-preflight', 'stop if a model fails its check')
    .option('--concurrency <requests>', 'requests at once; more than one distorts timings (default: 1)', parseCount)
    .option('--emit-events', 'write events.jsonl in the bundle')
    .addOption(webOption())
    .addOption(portOption())
    .addOption(noOpenOption())
    .addOption(langOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./eval.js')).evaluate));
}

export function defineScorecardCommands(program: Command): void {
  program
    .command('scorecard')
    .description("show a bundle's scorecard and rewrite its files, with no model")
    .argument('<dir>', 'a bundle')
    .option('--pack <file>', "a pack to use in place of the bundle's own")
    .addOption(langOption())
    .addOption(failUnderOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./scorecard.js')).scorecard));

  program
    .command('compare')
    .description('set two bundles side by side, down to the answers that differ most')
    .argument('<a>', 'the bundle to compare against')
    .argument('<b>', 'the other bundle')
    .option('--pack <file>', "a pack to use in place of both bundles' own")
    .option('--limit <prompts>', 'differing answers to show for each pair of groups (default: 5)', parseCount)
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./compare.js')).compare));
}
