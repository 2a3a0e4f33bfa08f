import type { AgentReader } from '../agent-reader.js';
import { openRecords } from './open-records.js';
import { peek } from './peek.js';

/** Reads plain chat messages, one to a line. They have no usual folder, and carry their own instructions. */
export const chatReader: AgentReader = {
  peek,
  open: openRecords,
  startupInstructions: async () => [],
};
