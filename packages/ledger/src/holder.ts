import { createHash } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

/** The process that holds a lease. */
export interface Holder {
  /** A hash of the host name and, on Linux, the PID namespace: containers can share a name, but not their PIDs. */
  readonly machine: string;
  readonly pid: number;
  /** On Linux, when the process started, which tells it from a later one with the same PID. */
  readonly started?: string;
}

function orUndefined(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function linuxProcess(pid: number): { state?: string; started?: string } {
  const stat = orUndefined(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields?.[0], started: fields?.[19] };
}

export function thisProcess(): Holder {
  const namespace = orUndefined(() => readlinkSync('/proc/self/ns/pid'));
  const machine = createHash('sha256').update(`${hostname()} ${namespace}`).digest('hex').slice(0, 16);
  return { machine, pid: process.pid, started: linuxProcess(process.pid).started };
}

/** True only when it is certain. A holder on another machine is left to its heartbeat. */
export function isDead(holder: Holder): boolean {
  if (holder.machine !== thisProcess().machine) return false;
  try {
    process.kill(holder.pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return true;
  }
  const { state, started } = linuxProcess(holder.pid);
  return state === 'Z' || (started !== undefined && holder.started !== undefined && started !== holder.started);
}
