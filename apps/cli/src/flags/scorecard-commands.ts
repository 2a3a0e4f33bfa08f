import { type Command, InvalidArgumentError, Option } from 'commander';
import { choiceOption, jsonOption, lazy, parseCount } from './shared.js';

function parsePercent(text: string): number {
  const amount = text.trim().replace(/%$/, '');
  if (!/^(?:\d+\.?\d*|\.\d+)$/.test(amount) || Number(amount) > 100) {
    throw new InvalidArgumentError('Give a percentage from 0 to 100.');
  }
  return Number(amount);
}

export const langOption = (): Option =>
  choiceOption('--lang <language>', 'language of the scorecard', ['en', 'de']).default('en');
export const failUnderOption = (): Option =>
  new Option('--fail-under <pct>', 'exit with 3 if a group is under this percentage or knocked out').argParser(
    parsePercent,
  );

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
