import { now, orUndefined } from '@touchstone/host';
import { createRedactor } from '@touchstone/redact';
import { defaultLogFolders, discoverLogs, listedSize, peekLog, readLog } from '@touchstone/transcripts';
import type { HookFolder, Schedule } from '../trigger/hook-folder.js';

const REMEMBERED_MS = 30 * 24 * 3_600_000;

/** 0 for a log that has gone or cannot be reached. */
export const sizeOf = (path: string): number => orUndefined(() => listedSize(path)) ?? 0;

async function openCodeLog(session: string): Promise<string | undefined> {
  for (const database of defaultLogFolders({ agent: 'opencode' })) {
    const [log] = await discoverLogs({ paths: [`${database}#${session}`] }).catch(() => []);
    if (log) return log.path;
  }
  return undefined;
}

/** Whether there have been turns before the one that has just ended. */
async function hasBacklog(path: string): Promise<boolean> {
  const info = await peekLog(path);
  if (!info) return false;
  for await (const { counts } of readLog(info, { redactor: createRedactor() })) if (counts.prompts > 1) return true;
  return false;
}

/** Moves the waiting triggers into the schedule, which stays due until a round has finished with it. */
export async function takeTriggers(folder: HookFolder): Promise<Schedule> {
  const schedule = { ...folder.readSchedule(), sweepAt: 0 };
  const names = folder.queued();
  for (const { path: named, session, ended, at } of names.map((name) => folder.readTrigger(name))) {
    const path = typeof session === 'string' ? await openCodeLog(session) : named;
    if (typeof path !== 'string') continue;
    const known = schedule.sessions[path];
    const due = ended || (!known && (await hasBacklog(path).catch(() => false)));
    schedule.sessions[path] = { firedAt: at, wakeAtBytes: 0, dueBytes: due ? sizeOf(path) : (known?.dueBytes ?? 0) };
  }
  schedule.sessions = Object.fromEntries(
    Object.entries(schedule.sessions).filter(([, { firedAt }]) => now() - firedAt < REMEMBERED_MS),
  );
  // In this order, a worker that is killed loses no trigger.
  folder.writeSchedule(schedule);
  folder.dequeue(names);
  return schedule;
}
