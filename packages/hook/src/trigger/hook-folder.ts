import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { orUndefined, writeAtomically } from '@touchstone/host';

/** A hook's request that the worker look at the logs. */
export interface Trigger {
  /** The session's log, with links resolved. */
  readonly path?: string;
  /** In place of a path: the id of a session in OpenCode's database. */
  readonly session?: string;
  readonly ended: boolean;
  readonly at: number;
}

/** What is known of a session for which the hook has fired. */
export interface WatchedSession {
  readonly firedAt: number;
  /** The size of the log at which enough is unread. */
  readonly wakeAtBytes: number;
  /** The session is due, however short, until this much of it has been judged. */
  readonly dueBytes: number;
}

/** What the worker leaves for the hook, which can afford to read neither the settings nor the store. */
export interface Schedule {
  /** From this time on, any hook starts the worker. */
  sweepAt: number;
  /** The settings files that the schedule rests on, each with its `stampOf`. */
  stamps: Record<string, string>;
  /** By the path of the log. */
  sessions: Record<string, WatchedSession>;
  /** Why the last pass could not run, by the settings file of its installation. */
  problems: Record<string, string>;
}

/** A value that changes whenever the file does. */
export function stampOf(path: string): string {
  const stats = orUndefined(() => statSync(path));
  return stats ? `${stats.mtimeMs} ${stats.size} ${stats.ino}` : 'absent';
}

export function isOutdated({ stamps }: Pick<Schedule, 'stamps'>): boolean {
  return Object.entries(stamps).some(([path, stamp]) => stampOf(path) !== stamp);
}

export function namesIn(folder: string): string[] {
  return orUndefined(() => readdirSync(folder)) ?? [];
}

function readJson<Value>(path: string): Partial<Value> | undefined {
  return orUndefined(() => JSON.parse(readFileSync(path, 'utf8')));
}

function writeJson(path: string, value: object): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, JSON.stringify(value), { flush: false });
}

/** The files through which hooks and the worker talk. Each has one writer, so no update is lost. */
export class HookFolder {
  readonly consentFile: string;
  readonly lockFolder: string;
  readonly #queue: string;
  readonly #scheduleFile: string;

  constructor(dataFolder: string) {
    const folder = join(dataFolder, 'hook');
    this.consentFile = join(folder, 'consent.json');
    this.lockFolder = join(folder, 'lock');
    this.#queue = join(folder, 'queue');
    this.#scheduleFile = join(folder, 'schedule.json');
  }

  enqueue(trigger: Trigger): void {
    writeJson(join(this.#queue, `${trigger.at}-${process.pid}.json`), trigger);
  }

  /** The names of the waiting triggers, oldest first. */
  queued(): string[] {
    return namesIn(this.#queue)
      .filter((name) => name.endsWith('.json'))
      .sort();
  }

  readTrigger(name: string): Trigger {
    return { ended: false, at: 0, ...readJson<Trigger>(join(this.#queue, name)) };
  }

  dequeue(names: readonly string[]): void {
    for (const name of names) rmSync(join(this.#queue, name), { force: true });
  }

  /** A missing or damaged schedule reads as one that is due. */
  readSchedule(): Schedule {
    const { sweepAt, stamps, sessions, problems } = readJson<Schedule>(this.#scheduleFile) ?? {};
    return { sweepAt: sweepAt ?? 0, stamps: stamps ?? {}, sessions: sessions ?? {}, problems: problems ?? {} };
  }

  writeSchedule(schedule: Schedule): void {
    writeJson(this.#scheduleFile, schedule);
  }
}
