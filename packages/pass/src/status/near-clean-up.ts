import { isInside, now, realOrGiven, workingFolder } from '@touchstone/host';
import type { Redactor } from '@touchstone/redact';
import { cleanUpPeriod, defaultLogFolders } from '@touchstone/transcripts';
import { localDay } from '@touchstone/views';
import type { UnreadLog } from '../planning/find-unread.js';

/** Unjudged logs that Claude Code may delete within a week. */
export interface CleanUp {
  readonly logs: number;
  /** When the first of them may go, in milliseconds since 1970. It may be in the past. */
  readonly firstAt: number;
  readonly periodDays: number;
  /** Says so, with the remedy. */
  readonly message: string;
}

const DAY_MS = 86_400_000;

/** Claude Code goes by a file's time, and deletes only in its own folder. Codex deletes nothing. */
export function nearCleanUp(unjudged: readonly UnreadLog[], redactor: Redactor): CleanUp | null {
  const ownFolders = defaultLogFolders({ agent: 'claude-code' }).map(realOrGiven);
  const swept = unjudged.filter(({ path }) => ownFolders.some((folder) => isInside(folder, path)));
  if (swept.length === 0) return null;
  const folders = [workingFolder(), ...swept.flatMap(({ info }) => info.cwd ?? [])];
  const { days, settingsFile, longerInProject } = cleanUpPeriod({ folders });
  const today = now();
  const due = swept.map(({ mtimeMs }) => mtimeMs + days * DAY_MS).filter((at) => at <= today + 7 * DAY_MS);
  if (due.length === 0) return null;

  const firstAt = Math.floor(due.reduce((a, b) => Math.min(a, b)));
  const when = firstAt <= today ? 'when it next starts' : `on ${localDay(new Date(firstAt).toISOString())}`;
  const logs = due.length > 1 ? `${due.length} unjudged logs within a week, the first` : '1 unjudged log';
  const message = [
    `Claude Code may delete ${logs} ${when}, as it keeps logs for ${days} ${days === 1 ? 'day' : 'days'}.`,
    `Run \`touchstone judge\` before then, or raise cleanupPeriodDays in ${redactor.redact(settingsFile)}.`,
    ...(longerInProject ? ["A project's longer period does not hold when Claude Code starts in another folder."] : []),
  ].join(' ');
  return { logs: due.length, firstAt, periodDays: days, message };
}
