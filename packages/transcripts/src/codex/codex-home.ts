import { join, resolve } from 'node:path';
import { expandHome, type Machine } from '../machine.js';

/** Where Codex keeps the user's settings, instructions and logs. */
export function codexHome({ env, home }: Machine): string {
  return resolve(env.CODEX_HOME ? expandHome(env.CODEX_HOME, home) : join(home, '.codex'));
}
