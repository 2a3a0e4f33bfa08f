import type { Command } from 'commander';
import { langOption } from './scorecard-options.js';
import { jsonOption, lazy, parseCount } from './shared.js';
import { noOpenOption, portOption, webOption } from './web-options.js';

export function defineEvalCommands(program: Command): void {
  program
    .command('init')
    .description('write a commented pack and configs to start from')
    .argument('[folder]', 'where to write them', '.')
    .addOption(jsonOption())
    .action(lazy(async () => (await import('../commands/init.js')).init));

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
    .action(lazy(async () => (await import('../commands/eval.js')).evaluate));
}
