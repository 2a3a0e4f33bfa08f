import { join } from 'node:path';
import { configFolder } from './claude-code/config-folder.js';
import { codexHome } from './codex/codex-home.js';
import type { Machine } from './machine.js';
import type { Agent } from './types.js';

/** Where each agent keeps its logs. It stands apart from the readers, so that listing logs loads none of them. */
export const LOG_FOLDERS: Readonly<Record<Agent, (machine: Machine) => string[]>> = {
  'claude-code': (machine) => [join(configFolder(machine), 'projects')],
  codex: (machine) => ['sessions', 'archived_sessions'].map((name) => join(codexHome(machine), name)),
  chat: () => [],
};
