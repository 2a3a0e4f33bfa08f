import type { AgentReader } from '../agent-reader.js';
import { historyOf } from './history.js';
import { openRecords } from './open-records.js';
import { peek } from './peek.js';
import { startupInstructions } from './startup-instructions.js';

/** Reads the rollouts of Codex. */
export const codexReader: AgentReader = {
  peek,
  open: openRecords,
  historyOf,
  startupInstructions,
};
