import type { FollowedCheck, FollowedChecks, Sequel } from '@touchstone/core';
import { count, number, time } from '../terminal/format.js';
import { colour, hang, oneLine } from '../terminal/terminal.js';

const SEQUELS: Record<Sequel, string> = {
  ran: 'the agent ran what was asked',
  otherWay: 'the agent took another way',
  retried: 'the agent tried again',
  wentAhead: 'the agent went ahead all the same',
  stopped: 'the agent ended its turn',
  person: 'the person stepped in',
  unknown: 'the log ends there',
};

function checkLines({ id, action, fired, sessions, next, silent, examples: [latest] }: FollowedCheck): string[] {
  const wordsFor = (sequel: Sequel): string =>
    sequel === 'wentAhead' && action === 'ask' ? 'the person allowed it' : SEQUELS[sequel];
  const sequels = (Object.entries(next) as [Sequel, number][])
    .filter(([, times]) => times > 0)
    .sort((a, b) => b[1] - a[1]);
  const name = colour.bold(oneLine(id));
  const warning = `It should have fired ${count(silent, fired > 0 ? 'more time' : 'time')}, but the log shows no word of it. See that the agent runs the hook: \`touchstone checks install\` sets it up.`;
  return [
    hang(
      '  ',
      fired > 0
        ? `${name} fired ${count(fired, 'time')}, in ${count(sessions, 'session')}. What came next:`
        : `${name} has not fired.`,
    ),
    ...sequels.map(([sequel, times]) => `    ${number(times).padStart(number(fired).length)}  ${wordsFor(sequel)}`),
    ...(latest
      ? [colour.dim(hang('    ', `Latest${latest.at ? `, ${time(latest.at)}` : ''}: ${oneLine(latest.text)}`))]
      : []),
    ...(silent > 0 ? [colour.yellow(hang('    ', warning))] : []),
  ];
}

/** How often each check of a fix has fired since it was applied, and what the agent did next. */
export function firingLines({ since, sessions, checks }: FollowedChecks): string[] {
  if (checks.length === 0) return [];
  if (sessions === 0) return [`No session has run since ${time(since)}, so no check has fired yet.`];
  return [
    `In the logs of ${count(sessions, 'session')} since ${time(since)}, counted with no model:`,
    ...checks.flatMap(checkLines),
  ];
}
