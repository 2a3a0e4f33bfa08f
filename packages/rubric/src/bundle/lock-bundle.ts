import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasLapsed, isDead, orUndefined, thisProcess, touchLock } from '@touchstone/host';
import { parseLine } from '@touchstone/views';
import { z } from 'zod';
import { BundleError, writing } from './files.js';

const CLAIM = /^\.lock-([0-9a-f]+)-(\d+)-\d+$/;
const HEARTBEAT_MS = 10_000;
const ATTEMPTS = 5;

/** What the holder of a claim is doing. `since` is in seconds since 1970. An older version's claim is empty. */
const activitySchema = z
  .object({ job: z.enum(['preflight', 'eval', 'judge', 'other']), since: z.number(), detail: z.string() })
  .partial()
  .catch({});

export type Activity = z.output<typeof activitySchema>;

const held = new Set<string>();
let claims = 0;

const claim = (job: Activity['job'], detail?: string): string =>
  JSON.stringify({ job, since: Date.now() / 1000, detail });

function isLive(path: string, machine: string, pid: number): boolean {
  if (machine !== thisProcess().machine) return !hasLapsed(path);
  return pid === process.pid ? held.has(path) : !isDead({ pid });
}

/** Tells the monitor what the holder of the lock has begun to do. It never fails the run. */
export function announce(folder: string, job: Activity['job'], detail?: string): void {
  for (const path of held) {
    if (dirname(path) !== join(folder, '.')) continue;
    orUndefined(() => writeFileSync(path, claim(job, detail)));
  }
}

/** What the run that holds a bundle is doing, going by the names of its files. It writes nothing. */
export function activityIn(folder: string, names: readonly string[]): Activity | undefined {
  for (const name of names) {
    const [path, [, host, pid] = []] = [join(folder, name), CLAIM.exec(name) ?? undefined];
    if (!host || !isLive(path, host, Number(pid))) continue;
    const text = orUndefined(() => readFileSync(path, 'utf8'));
    if (text !== undefined) return activitySchema.parse(parseLine(text));
  }
  return undefined;
}

/** Finds another live claim, and removes dead ones on the way. */
function findRival(folder: string, own: string): { path: string; pid: string } | undefined {
  for (const name of readdirSync(folder)) {
    const [path, [, host, pid] = []] = [join(folder, name), CLAIM.exec(name) ?? undefined];
    if (!host || !pid || path === own) continue;
    if (isLive(path, host, Number(pid))) return { path, pid };
    rmSync(path, { force: true });
  }
  return undefined;
}

/**
 * Makes this the only run that writes to a bundle, and returns the function that lets go. Each run writes a claim of
 * its own and then looks for others, so taking over from a killed run needs no wait and has no race.
 */
export async function lockBundle(folder: string, job: Activity['job'] = 'other'): Promise<() => void> {
  const path = join(folder, `.lock-${thisProcess().machine}-${process.pid}-${claims++}`);
  for (let attempt = 1; ; attempt++) {
    writing(folder, () => writeFileSync(path, claim(job)));
    const rival = findRival(folder, path);
    if (!rival) break;
    rmSync(path, { force: true });
    if (attempt === ATTEMPTS) {
      throw new BundleError(
        `Another run (process ${rival.pid}) is writing to this bundle; wait for it to end or, if there is none, delete ${rival.path}.`,
      );
    }
    // Two runs that start together each see the other.
    await sleep(Math.random() * 100);
  }
  held.add(path);
  const heartbeat = setInterval(touchLock, HEARTBEAT_MS, path).unref();
  return () => {
    clearInterval(heartbeat);
    held.delete(path);
    rmSync(path, { force: true });
  };
}

export async function withLock<Result>(
  folder: string,
  job: Activity['job'],
  work: () => Promise<Result>,
): Promise<Result> {
  const release = await lockBundle(folder, job);
  try {
    return await work();
  } finally {
    release();
  }
}
