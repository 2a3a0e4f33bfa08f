import { writeSync } from 'node:fs';
import { EMPTY_PASS, isIdle } from '@touchstone/core';
import { Command } from 'commander';
import { nothingNew, withJudgeFlags } from './flags.js';
import type { JudgeFlags } from './judge.js';

const [STANDARD_OUTPUT, STANDARD_ERROR] = [1, 2];

/** The flags whose whole effect on a `judge` with nothing new is covered here or by `isIdle`. */
const UNDERSTOOD: ReadonlySet<string> = new Set<keyof JudgeFlags>([
  'yes',
  'json',
  'project',
  'since',
  'limit',
  'budget',
  'judgeConfig',
  'judgeModel',
  'batchTokens',
  'concurrency',
  'lookback',
  'verify',
  'excludeAutomated',
]);

/** Throws, and prints nothing, for `--help` or a mistake. */
function parse(words: readonly string[]): Command {
  const silence = (): void => {};
  return withJudgeFlags(new Command())
    .exitOverride()
    .configureOutput({ writeOut: silence, writeErr: silence })
    .parse(words, { from: 'user' });
}

/** Answers a `judge` that has nothing to do, and says whether it did. Anything else is for the full command. */
export async function judgeIdle(words: readonly string[]): Promise<boolean> {
  try {
    const command = parse(words);
    const [paths, flags] = [command.args, command.opts<JudgeFlags>()];
    const typed = Object.keys(flags).filter((name) => command.getOptionValueSource(name) === 'cli');
    if (!typed.every((name) => UNDERSTOOD.has(name))) return false;
    if (!(await isIdle({ ...flags, paths }))) return false;
    if (flags.json)
      writeSync(STANDARD_OUTPUT, `${JSON.stringify({ ...EMPTY_PASS, withoutInstructions: 0, stop: null }, null, 2)}\n`);
    writeSync(STANDARD_ERROR, `${nothingNew(flags)}\n`);
    return true;
  } catch {
    return false;
  }
}
