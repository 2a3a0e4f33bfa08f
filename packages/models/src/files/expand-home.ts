import { homedir } from 'node:os';
import { join } from 'node:path';

/** Environment variables, as in `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** Replaces a leading `~` with the home folder, which shells do not do inside quotes or files. */
export function expandHome(path: string, env: Environment = process.env): string {
  if (!/^~(?:$|[\\/])/.test(path)) return path;
  const home = (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
  return join(home, path.slice(2));
}
