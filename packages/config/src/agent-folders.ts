import { join } from 'node:path';
import { absolutePath, environment, homeFolder } from '@touchstone/host';

/** The variable that moves each agent's folder. */
export const AGENT_VARIABLES = {
  'claude-code': 'CLAUDE_CONFIG_DIR',
  codex: 'CODEX_HOME',
  gemini: 'GEMINI_CLI_HOME',
  opencode: 'XDG_CONFIG_HOME',
  copilot: 'COPILOT_HOME',
  pi: 'PI_CODING_AGENT_DIR',
} as const;

export type SettledAgent = keyof typeof AGENT_VARIABLES;

/** What the variable stands for when it is not set, from the home folder, and the folder's path from there. */
const LAYOUTS: Readonly<Record<SettledAgent, readonly [string, string]>> = {
  'claude-code': ['.claude', ''],
  codex: ['.codex', ''],
  gemini: ['', '.gemini'],
  opencode: ['.config', 'opencode'],
  copilot: ['.copilot', ''],
  pi: ['.pi/agent', ''],
};

/** The folder in which an agent keeps the person's settings for all projects. */
export function agentFolder(agent: SettledAgent): string {
  const [usual, inner] = LAYOUTS[agent];
  const given = environment()[AGENT_VARIABLES[agent]];
  return join(given ? absolutePath(given) : join(homeFolder(), usual), inner);
}
