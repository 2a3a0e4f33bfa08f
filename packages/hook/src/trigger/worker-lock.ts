import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasLapsed, isDead, orUndefined, touchLock } from '@touchstone/host';
import { namesIn } from './hook-folder.js';

const PID_DIGITS = 10;

function ticketsIn(folder: string): number[] {
  return namesIn(folder).map(Number).filter(Number.isInteger);
}

function latestTicket(folder: string): number {
  return Math.max(0, ...ticketsIn(folder));
}

/** The live process that holds a ticket, or 0 if its id is still being written. */
function holderOf(folder: string, ticket: number): number | undefined {
  const file = join(folder, String(ticket));
  const pid = orUndefined(() => Number(readFileSync(file, 'utf8')) || 0);
  return hasLapsed(file) || pid === process.pid || (pid && isDead({ pid })) ? undefined : pid;
}

/**
 * Elects one worker among any number of hooks. The highest-numbered file is the lock, and it is taken by creating the
 * next number, which only one process can do. It saves starting processes; the store's lease is what guards the data.
 */
export class WorkerLock {
  readonly ticket: number;
  readonly #folder: string;
  readonly #file: string;

  /** Stands for a ticket that has been taken already. */
  constructor(folder: string, ticket: number) {
    this.ticket = ticket;
    this.#folder = folder;
    this.#file = join(folder, String(ticket));
  }

  static holder(folder: string): number | undefined {
    return holderOf(folder, latestTicket(folder));
  }

  /** Undefined if another process has the lock. */
  static take(folder: string): WorkerLock | undefined {
    const latest = latestTicket(folder);
    if (holderOf(folder, latest) !== undefined) return undefined;
    const lock = new WorkerLock(folder, latest + 1);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    try {
      writeFileSync(lock.#file, String(process.pid), { flag: 'wx', mode: 0o600 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return undefined;
      throw error;
    }
    // A process that stalled may have made a number that others have since used and removed.
    if (!lock.held) return undefined;
    for (const old of ticketsIn(folder)) if (old < lock.ticket) rmSync(join(folder, String(old)), { force: true });
    return lock;
  }

  get held(): boolean {
    return latestTicket(this.#folder) === this.ticket;
  }

  handTo(pid: number): void {
    // In place, since ext4 flushes a file that was truncated and rewritten. The padding covers a longer id.
    writeFileSync(this.#file, String(pid).padEnd(PID_DIGITS), { flag: 'r+' });
  }

  beat(): void {
    touchLock(this.#file);
  }

  release(): void {
    touchLock(this.#file, new Date(0));
  }
}
