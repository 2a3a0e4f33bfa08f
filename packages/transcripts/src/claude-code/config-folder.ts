import { join, resolve } from 'node:path';
import { expandHome, type Machine } from '../machine.js';

/** Where Claude Code keeps the user's settings, instructions and logs. */
export function configFolder({ env, home }: Machine): string {
  return resolve(env.CLAUDE_CONFIG_DIR ? expandHome(env.CLAUDE_CONFIG_DIR, home) : join(home, '.claude'));
}
