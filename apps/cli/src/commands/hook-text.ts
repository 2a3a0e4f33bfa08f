import type { Installation } from '@touchstone/hook';
import { time } from '../output/format.js';

/** Which sessions an installation judges. */
export function describeScope({ project, since, pastSessions, otherAgents }: Installation): string {
  const whose = otherAgents ? "every agent's sessions" : 'Claude Code sessions';
  const when = pastSessions ? 'past ones included' : `active since ${time(since)}`;
  return `${whose} in ${project ?? 'all projects'}, ${when}`;
}

export function describeInstallation(installation: Installation): string {
  return `${installation.settingsFile}: ${describeScope(installation)}, to ${installation.destination}`;
}
