import type { AgentReader } from '../agent-reader.js';
import { openRecords } from './open-records.js';
import { peek } from './peek.js';
import { startupInstructions } from './startup-instructions.js';

/** Reads the logs of Claude Code. */
export const claudeCodeReader: AgentReader = {
  peek,
  open: ({ redactor, state, leaveOut }) => openRecords(redactor, state, leaveOut),
  startupInstructions,
};
