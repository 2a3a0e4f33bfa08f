import type { Command } from 'commander';
import { failUnderOption, langOption } from './scorecard-options.js';
import { jsonOption, lazy, parseCount } from './shared.js';

export function defineScorecardCommands(program: Command): void {
  program
    .command('scorecard')
    .description("show a bundle's scorecard and rewrite its files, with no model")
    .argument('<dir>', 'a bundle')
    .option('--pack <file>', "a pack to use in place of the bundle's own")
    .addOption(langOption())
    .addOption(failUnderOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('../commands/scorecard.js')).scorecard));

  program
    .command('compare')
    .description('set two bundles side by side, down to the answers that differ most')
    .argument('<a>', 'the bundle to compare against')
    .argument('<b>', 'the other bundle')
    .option('--pack <file>', "a pack to use in place of both bundles' own")
    .option('--limit <prompts>', 'differing answers to show for each pair of groups (default: 5)', parseCount)
    .addOption(jsonOption())
    .action(lazy(async () => (await import('../commands/compare.js')).compare));
}
