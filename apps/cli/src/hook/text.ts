import type { Installation } from '@touchstone/hook';
import { time } from '../terminal/format.js';

/** Which sessions an installation judges. */
export function describeScope({ project, wholeRepository, since, pastSessions, otherAgents }: Installation): string {
  const whose = otherAgents ? "every agent's sessions" : 'Claude Code sessions';
  const when = pastSessions ? 'past ones included' : `active since ${time(since)}`;
  const where =
    project === null
      ? 'all projects'
      : `${project}${wholeRepository ? ' and every other folder of its repository' : ''}`;
  return `${whose} in ${where}, ${when}`;
}

export function describeInstallation(installation: Installation): string {
  const { settingsFile, project, wholeRepository, destination } = installation;
  const more =
    project !== null && !wholeRepository
      ? '. Installing it again would add the other worktrees and clones of its repository'
      : '';
  return `${settingsFile}: ${describeScope(installation)}, to ${destination}${more}`;
}
