import { dirname, isAbsolute, sep } from 'node:path';
import type { Settings } from '@touchstone/config';
import { isInside, now, realOrGiven } from '@touchstone/host';
import type { FindingBrief } from '@touchstone/ledger';
import type { UnreadLog } from '@touchstone/pass';
import type { Projects } from '@touchstone/projects';
import { defaultLogFolders, isCompressed, type LogFile, SOURCES } from '@touchstone/transcripts';
import { agentsOf, type Consent, hookedAgentOf } from '../install/consent.js';
import type { WatchedSession } from '../trigger/hook-folder.js';
import { nextRetryAt } from './retry.js';

/** A log's clock may run ahead, and a copied file looks new, so the earlier of the two counts. */
function lastActive({ activeMs, mtimeMs }: UnreadLog): number {
  return Math.min(activeMs, mtimeMs);
}

/** Of some installations, that of a log's repository or innermost folder, or else the user's. */
function nearestOf(log: UnreadLog, consents: readonly Consent[]): Consent | undefined {
  const { cwd } = log.info;
  const [innermost] = consents
    .filter(
      ({ project }) => project !== null && cwd && isAbsolute(cwd) && isInside(realOrGiven(project), realOrGiven(cwd)),
    )
    .sort((a, b) => (b.project?.length ?? 0) - (a.project?.length ?? 0));
  const deciding = consents.filter(({ project }) => project !== null && log.boundBy?.includes(project));
  const own = deciding.find((consent) => consent === innermost || consent.wholeRepository);
  const general = consents.filter(({ project }) => project === null);
  const beside = ({ settingsFile }: Consent): boolean => isInside(realOrGiven(dirname(settingsFile)), log.path);
  return own ?? innermost ?? general.find(beside) ?? general[0];
}

const coversAgent = (consent: Consent, agent: string): boolean => agentsOf(consent).includes(agent);

/**
 * The one installation that a log falls under. Each agent's hooks name one. Of those that cover the log's agent, a
 * project's comes first, and then that agent's own.
 */
export function ownerOf(log: UnreadLog, consents: readonly Consent[]): Consent | undefined {
  const hooksOf = (agent: string): Consent[] => consents.filter((consent) => hookedAgentOf(consent) === agent);
  const named = [...new Set([log.agent, ...consents.map(hookedAgentOf)])].flatMap(
    (agent) => nearestOf(log, hooksOf(agent)) ?? [],
  );
  const covering = named.filter((consent) => coversAgent(consent, log.agent));
  return covering.find(({ project }) => project !== null) ?? covering[0] ?? named[0];
}

/** Rules files out unopened. No pass notes a log that is not covered, so each would decompress it again. */
export function mayBeCovered(consent: Consent): (file: LogFile) => boolean {
  const others = SOURCES.filter(({ agent }) => !coversAgent(consent, agent));
  const closed = others.flatMap(({ agent }) => defaultLogFolders({ agent })).map(realOrGiven);
  const since = consent.pastSessions ? 0 : Date.parse(consent.since);
  return ({ path, mtimeMs }) =>
    !closed.some((folder) => path.startsWith(folder + sep) || path.startsWith(`${folder}#`)) &&
    !(isCompressed(path) && mtimeMs < since);
}

/** Whether the consent reaches this log's agent and time. */
export function isCovered(log: UnreadLog, consent: Consent, watched: WatchedSession | undefined): boolean {
  if (!coversAgent(consent, log.agent)) return false;
  return consent.pastSessions || Math.max(lastActive(log), watched?.firedAt ?? 0) >= Date.parse(consent.since);
}

/** Whether a log should be judged now, rather than when it has grown. */
export function isDue(log: UnreadLog, hook: Settings['hook'], watched: WatchedSession | undefined): boolean {
  if (log.stored?.failures) return now() >= nextRetryAt(log.stored);
  return (
    log.unreadBytes >= hook.minUnreadBytes ||
    log.size - log.unreadBytes < (watched?.dueBytes ?? 0) ||
    now() - lastActive(log) >= hook.idleMinutes * 60_000
  );
}

/** Whether a finding is of the agents, projects and time that some hook for this destination was installed for. */
export function coveredFindings(
  { destination }: Consent,
  consents: readonly Consent[],
  projects: Projects,
): (finding: FindingBrief) => boolean {
  const own = consents.filter((consent) => consent.destination === destination);
  return ({ agent, foundAt, projectId }) =>
    own.some(
      ({ pastSessions, since, project, ...scope }) =>
        agentsOf(scope).includes(agent ?? 'chat') &&
        (pastSessions || foundAt >= Date.parse(since)) &&
        (project === null || projects.named(project).all.has(projectId)),
    );
}
