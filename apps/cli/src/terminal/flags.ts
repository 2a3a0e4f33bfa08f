import { now } from '@touchstone/host';
import { InvalidArgumentError, Option } from 'commander';
import type { ExitCode } from '../exit-code.js';
import { terminal } from './streams.js';

/** Makes a commander action of a command whose module is loaded on demand. */
export function lazy<Arguments extends unknown[]>(
  load: () => Promise<(...args: Arguments) => Promise<ExitCode>>,
): (...args: Arguments) => Promise<void> {
  return async (...args) => {
    terminal().exitCode = await (await load())(...args);
  };
}

export const jsonOption = (): Option => new Option('--json', 'print one JSON object');
export const yesOption = (): Option => new Option('-y, --yes', 'go ahead without asking');
export const judgeConfigOption = (): Option =>
  new Option('--judge-config <file>', 'YAML file that names the backend and model');
export const projectOption = (): Option => new Option('--project <name-or-path>', 'only this project');
/** It may be given more than once, or with commas between the names. */
export const agentOption = (
  description = "only these agents' sessions, such as gemini or pi; this is consent to send them",
): Option =>
  new Option('--agent <names>', description).argParser((text: string, earlier: string[] = []) => [
    ...earlier,
    ...text.split(',').map((name) => name.trim().toLowerCase()),
  ]);
export const moreAgentsOption = (description = "also send these agents' logs, such as gemini or pi"): Option =>
  agentOption(description);
export const sinceOption = (): Option =>
  new Option('--since <when>', 'only from this date (2026-03-01) or age (12h, 7d, 2w) on').argParser(parseSince);

/** An option that takes one of some lower-case names, in any letter case. */
export function choiceOption(flags: string, description: string, names: readonly string[]): Option {
  const option = new Option(flags, description).choices(names);
  const choose = option.parseArg;
  return option.argParser((text, previous) => choose?.(text.toLowerCase(), previous));
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text.trim())) throw new InvalidArgumentError('Give a whole number of 1 or more.');
  return Number(text);
}

export function parseDollars(text: string): number {
  const amount = text.trim().replace(/^\$/, '');
  if (!/^(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?$/.test(amount))
    throw new InvalidArgumentError('Give an amount in dollars, such as 0.50.');
  return Number(amount);
}

const HOURS: Record<string, number> = { h: 1, d: 24, w: 168 };

export function parseSince(text: string): Date {
  const [, count, unit = ''] = /^(\d{1,5})\s*([hdw])$/i.exec(text.trim()) ?? [];
  if (count) return new Date(now() - Number(count) * (HOURS[unit.toLowerCase()] ?? 0) * 3_600_000);
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/.exec(text.trim()) ?? [];
  // A bare date means local midnight. `Date` would roll 30 February over into March, so the day is checked.
  const date = new Date(`${day}T${time ?? '00:00'}`);
  if (!Number.isNaN(date.getTime()) && new Date(`${day}T00:00Z`).toISOString().startsWith(day ?? '')) return date;
  throw new InvalidArgumentError('Give a date such as 2026-03-01, or an age such as 12h, 7d or 2w.');
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text.trim()) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a port up to 65535, or 0 for any free one.');
}

export const webOption = (): Option => new Option('--web', 'show the run on a local page, which stays up until Ctrl-C');
export const portOption = (): Option =>
  new Option('--port <number>', "the page's port (default: any free one)").argParser(parsePort);
export const readOnlyOption = (): Option => new Option('--read-only', 'let the page change no mark or problem');
export const noOpenOption = (): Option => new Option('--no-open', 'do not open the page in a browser');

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

/** What every command but `judge` that calls a model takes. */
export const modelOptions = (): Option[] => [
  judgeConfigOption(),
  new Option('--judge-model <name>', 'the model to ask'),
  yesOption(),
  new Option('--dry-run', 'print what would be sent, and send nothing'),
  new Option('--budget <dollars>', 'spend at most this much').argParser(parseDollars),
  new Option('--ignore-binding', 'also send projects that `hook install --project` bound to another model'),
  new Option('--record <dir>', 'save replies in this folder, and pay only for those that it lacks'),
  new Option('--replay <dir>', 'answer from the replies in this folder, and send nothing'),
];
