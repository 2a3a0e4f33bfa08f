import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasLapsed, isDead, thisProcess, touchLock } from '@touchstone/host';
import { BundleError, writing } from './files.js';

const CLAIM = /^\.lock-([0-9a-f]+)-(\d+)-\d+$/;
const HEARTBEAT_MS = 10_000;
const ATTEMPTS = 5;

const held = new Set<string>();
let claims = 0;

function isLive(path: string, machine: string, pid: number): boolean {
  if (machine !== thisProcess().machine) return !hasLapsed(path);
  return pid === process.pid ? held.has(path) : !isDead({ pid });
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
export async function lockBundle(folder: string): Promise<() => void> {
  const path = join(folder, `.lock-${thisProcess().machine}-${process.pid}-${claims++}`);
  for (let attempt = 1; ; attempt++) {
    writing(folder, () => writeFileSync(path, ''));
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

export async function withLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const release = await lockBundle(folder);
  try {
    return await work();
  } finally {
    release();
  }
}
