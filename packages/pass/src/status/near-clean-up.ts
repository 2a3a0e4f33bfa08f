import { isInside, now, realOrGiven, workingFolder } from '@touchstone/host';
import type { Redactor } from '@touchstone/redact';
import { defaultLogFolders, type SessionSource, SOURCES } from '@touchstone/transcripts';
import { localDay } from '@touchstone/views';
import type { UnreadLog } from '../planning/find-unread.js';

/** Unjudged logs that their agent may delete within a week. */
export interface CleanUp {
  readonly logs: number;
  /** When the first of them may go, in milliseconds since 1970. It may be in the past. */
  readonly firstAt: number;
  readonly periodDays: number;
  /** Says so, with the remedy. */
  readonly message: string;
}

const DAY_MS = 86_400_000;

/** An agent goes by a file's time, and deletes only in its own folders. */
function cleanUpBy(
  { agent, title, cleanUp }: SessionSource,
  unjudged: readonly UnreadLog[],
  redactor: Redactor,
): CleanUp | null {
  const ownFolders = defaultLogFolders({ agent }).map(realOrGiven);
  const swept = unjudged.filter(({ path }) => ownFolders.some((folder) => isInside(folder, path)));
  if (!cleanUp || swept.length === 0) return null;
  const folders = [workingFolder(), ...swept.flatMap(({ info }) => info.cwd ?? [])];
  const { days, settingsFile, longerInProject } = cleanUp.period({ folders });
  const today = now();
  const due = swept.map(({ mtimeMs }) => mtimeMs + days * DAY_MS).filter((at) => at <= today + 7 * DAY_MS);
  if (due.length === 0) return null;

  const firstAt = Math.floor(due.reduce((a, b) => Math.min(a, b)));
  const when = firstAt <= today ? 'when it next starts' : `on ${localDay(new Date(firstAt).toISOString())}`;
  const logs = due.length > 1 ? `${due.length} unjudged logs within a week, the first` : '1 unjudged log';
  const message = [
    `${title} may delete ${logs} ${when}, as it keeps logs for ${days} ${days === 1 ? 'day' : 'days'}.`,
    `Run \`touchstone judge\` before then, or raise ${cleanUp.setting} in ${redactor.redact(settingsFile)}.`,
    ...(longerInProject ? [`A project's longer period does not hold when ${title} starts in another folder.`] : []),
  ].join(' ');
  return { logs: due.length, firstAt, periodDays: days, message };
}

/** The clean-up that comes first. */
export function nearCleanUp(unjudged: readonly UnreadLog[], redactor: Redactor): CleanUp | null {
  const near = SOURCES.flatMap((source) => cleanUpBy(source, unjudged, redactor) ?? []);
  return near.sort((a, b) => a.firstAt - b.firstAt)[0] ?? null;
}
