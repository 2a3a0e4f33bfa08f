import type { AgentReader } from './agent-reader.js';
import { chatReader } from './chat/chat-reader.js';
import { claudeCodeReader } from './claude-code/claude-code-reader.js';
import { codexReader } from './codex/codex-reader.js';
import type { Agent } from './types.js';

/** The reader of each agent, in the order in which they are tried on a file. */
export const READERS: Readonly<Record<Agent, AgentReader>> = {
  'claude-code': claudeCodeReader,
  codex: codexReader,
  chat: chatReader,
};
