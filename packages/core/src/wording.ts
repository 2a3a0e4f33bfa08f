import { agentsOf, agentsToday, type Installation } from '@touchstone/hook';
import type { Pause } from '@touchstone/ledger';
import { HOW_TO_RESUME } from '@touchstone/pass';
import { SOURCES } from '@touchstone/transcripts';

// What the messages of core and the output of the command have in common.

export function number(value: number): string {
  return Math.round(value).toLocaleString('en-US');
}

/** "1 session", "2 sessions". */
export function count(value: number, one: string, many = `${one}s`): string {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/** Local time to the minute, in ISO order. */
export function time(at: number | string): string {
  const date = new Date(at);
  return Number.isNaN(date.getTime()) ? 'unknown' : date.toLocaleString('sv-SE').slice(0, 16);
}

export function describePause({ reason, since, until }: Pause): string {
  // The reason may end in a server's own words.
  const sentence = reason
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<![.!?…])$/, '.');
  return `since ${time(since)}${until ? `, until ${time(until)}` : ''}. ${sentence} ${HOW_TO_RESUME}`;
}

const list = (words: readonly string[]): string => new Intl.ListFormat('en-GB').format(words);

const sessionsOf = (agents: readonly string[]): string =>
  `${list(agents.map((agent) => SOURCES.find((source) => source.agent === agent)?.title ?? agent))} sessions`;

/** Which sessions an installation judges. */
export function describeScope(installation: Installation): string {
  const { project, wholeRepository, since, pastSessions } = installation;
  const whose = sessionsOf(agentsOf(installation));
  const when = pastSessions ? 'past ones included' : `active since ${time(since)}`;
  const where =
    project === null
      ? 'all projects'
      : `${project}${wholeRepository ? ' and every other folder of its repository' : ''}`;
  return `${whose} in ${where}, ${when}`;
}

export function describeInstallation(installation: Installation): string {
  const { settingsFile, project, wholeRepository, destination } = installation;
  const agents = agentsToday(installation).filter((agent) => !agentsOf(installation).includes(agent));
  const added = [
    ...(project !== null && !wholeRepository ? ['the other worktrees and clones of its repository'] : []),
    ...(agents.length > 0 ? [sessionsOf(agents)] : []),
    ...(installation.withholdsFileContents ? ['passages of files that the agent read'] : []),
  ];
  const more = added.length > 0 ? `. Installing it again would add ${added.join(', and ')}` : '';
  return `${settingsFile}: ${describeScope(installation)}, to ${destination}${more}`;
}
