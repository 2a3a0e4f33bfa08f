import { join } from 'node:path';
import { environment, homeFolder } from '@touchstone/host';

/** Where to look for an agent's files. Both default to this process's own. */
export interface MachineOptions {
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly home?: string;
}

export type Machine = Required<MachineOptions>;

/** Fills in the defaults. */
export function machineOf({ env = environment(), home = homeFolder(env) }: MachineOptions): Machine {
  return { env, home };
}

/** Expands a leading `~`, which a shell leaves alone in quotes and in settings. */
export function expandHome(path: string, home: string): string {
  return /^~(?:$|[\\/])/.test(path) ? join(home, path.slice(1)) : path;
}
