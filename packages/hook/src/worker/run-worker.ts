import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { environment } from '@touchstone/host';
import { Ledger } from '@touchstone/ledger';
import { HookFolder } from '../trigger/hook-folder.js';
import { WorkerLock } from '../trigger/worker-lock.js';
import { Round, type RoundOptions } from './round.js';
import { takeTriggers } from './take-triggers.js';

export interface WorkerOptions extends Omit<RoundOptions, 'env'> {
  /** The lock's ticket, which the hook took for this process. */
  readonly ticket: number;
}

/** Claude Code can write a turn's last message just after its hook has fired. This also gathers a burst of hooks. */
const SETTLE_MS = 200;
const POLL_MS = 500;

/** Waits out a `judge` that was started by hand. */
async function leaseFreed({ dataFolder, signal }: RoundOptions): Promise<void> {
  let ledger: Ledger | undefined;
  try {
    ledger = new Ledger(join(dataFolder, 'store.db'), { create: false });
    while (!signal.aborted && (await ledger.runningPid())) await sleep(POLL_MS);
  } catch {
    // The round meets the same failure, and reports it.
  } finally {
    ledger?.close();
  }
}

async function runRound(folder: HookFolder, lock: WorkerLock, options: RoundOptions): Promise<boolean> {
  await leaseFreed(options);
  if (!lock.held || options.signal.aborted) return false;
  const stop = new AbortController();
  const signal = AbortSignal.any([options.signal, stop.signal]);
  const schedule = await takeTriggers(folder);
  await sleep(SETTLE_MS);
  const round = new Round(schedule, { ...options, signal });
  // Uninstalling, or excluding a project, must also reach a pass that is under way.
  const watch = setInterval(() => round.outdated && stop.abort(), POLL_MS);
  const again = await round.run().finally(() => clearInterval(watch));
  if (signal.aborted) return true;
  if (!again && lock.held) folder.writeSchedule(round.schedule);
  return again;
}

/** The detached process that a hook starts. It runs passes until no trigger is waiting. */
export async function runWorker({ ticket, ...rest }: WorkerOptions): Promise<void> {
  const options = { ...rest, env: { ...environment() } };
  const folder = new HookFolder(options.dataFolder);
  let lock: WorkerLock | undefined = new WorkerLock(folder.lockFolder, ticket);
  while (lock) {
    const mine = lock;
    const heartbeat = setInterval(() => mine.beat(), POLL_MS * 10);
    try {
      for (let again = true; again && mine.held && !options.signal.aborted; ) {
        again = (await runRound(folder, mine, options)) || folder.queued().length > 0;
      }
    } finally {
      clearInterval(heartbeat);
      mine.release();
    }
    // A hook that came just before the release saw the lock held, and left its trigger to this process.
    lock = folder.queued().length > 0 && !options.signal.aborted ? WorkerLock.take(folder.lockFolder) : undefined;
  }
}
