import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BundleError, writing } from './bundle-error.js';

const CLAIM = /^\.lock-([0-9a-f]+)-(\d+)-\d+$/;
const HEARTBEAT_MS = 10_000;
/** A claim from another machine lapses after this much silence. */
const STALE_MS = 60_000;
const ATTEMPTS = 5;

const machine = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const held = new Set<string>();
let claims = 0;

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process that nothing has reaped still answers signals.
    return process.platform !== 'linux' || !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function isLive(path: string, host: string, pid: number): boolean {
  if (host !== machine) return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < STALE_MS;
  return pid === process.pid ? held.has(path) : isRunning(pid);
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

function touch(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // The folder has gone, which the next write reports.
  }
}

/**
 * Makes this the only run that writes to a bundle, and returns the function that lets go. Each run writes a claim of
 * its own and then looks for others, so taking over from a killed run needs no wait and has no race.
 */
export async function lockBundle(folder: string): Promise<() => void> {
  const path = join(folder, `.lock-${machine}-${process.pid}-${claims++}`);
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
  const heartbeat = setInterval(touch, HEARTBEAT_MS, path).unref();
  return () => {
    clearInterval(heartbeat);
    held.delete(path);
    rmSync(path, { force: true });
  };
}
