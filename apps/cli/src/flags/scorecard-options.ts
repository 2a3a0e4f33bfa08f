import { InvalidArgumentError, Option } from 'commander';
import { choiceOption } from './shared.js';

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
