import { readFileSync, readlinkSync, statSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { orUndefined } from './errors.js';

/** The process that holds a lock or a lease. */
export interface Holder {
  /** A hash of the host name and, on Linux, the PID namespace: containers can share a name, but not their PIDs. */
  readonly machine: string;
  readonly pid: number;
  /** On Linux, when the process started, which tells it from a later one with the same PID. */
  readonly started?: string;
}

/** A lock file that its holder has not touched for this long has lapsed. */
const SILENCE_MS = 60_000;

function linuxProcess(pid: number): { state?: string; started?: string } {
  const stat = orUndefined(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields?.[0], started: fields?.[19] };
}

export function thisProcess(): Holder {
  // The hook uses this file, and should not pay for loading this module.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const namespace = orUndefined(() => readlinkSync('/proc/self/ns/pid'));
  const machine = createHash('sha256').update(`${hostname()} ${namespace}`).digest('hex').slice(0, 16);
  return { machine, pid: process.pid, started: linuxProcess(process.pid).started };
}

/** True only when it is certain, so never for another machine. A holder that names no machine is on this one. */
export function isDead(holder: Partial<Holder> & Pick<Holder, 'pid'>): boolean {
  if (holder.machine !== undefined && holder.machine !== thisProcess().machine) return false;
  try {
    process.kill(holder.pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPERM') return true;
  }
  // A killed process that nothing has reaped still answers signals.
  const { state, started } = linuxProcess(holder.pid);
  return state === 'Z' || (started !== undefined && holder.started !== undefined && started !== holder.started);
}

/** A holder's heartbeat. The file may have gone, which the holder learns otherwise. */
export function touchLock(file: string, time: Date = new Date()): void {
  orUndefined(() => utimesSync(file, time, time));
}

/** Whether a lock file is gone, or its heartbeat has stopped. */
export function hasLapsed(file: string): boolean {
  return Math.abs(Date.now() - (orUndefined(() => statSync(file).mtimeMs) ?? 0)) > SILENCE_MS;
}
