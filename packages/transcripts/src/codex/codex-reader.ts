import { join } from 'node:path';
import type { AgentReader } from '../agent-reader.js';
import { codexHome } from './codex-home.js';
import { openRecords } from './open-records.js';
import { peek } from './peek.js';
import { startupInstructions } from './startup-instructions.js';

/** Reads the rollouts of Codex. */
export const codexReader: AgentReader = {
  logFolders: (machine) => ['sessions', 'archived_sessions'].map((name) => join(codexHome(machine), name)),
  peek,
  open: openRecords,
  startupInstructions,
};
