import { type AgentsRequest, countHeld } from '@touchstone/core';
import { ask } from '../terminal/ask.js';
import { remark, streams } from '../terminal/terminal.js';

export interface AgentFlags {
  readonly agent?: readonly string[];
  readonly yes?: boolean;
}

/** Only a person at a prompt can agree to another agent's logs. With --yes there is no prompt, and so no agreement. */
export function agentsRequest({ agent, yes }: AgentFlags, before: () => void): AgentsRequest {
  if (yes || !streams().stdin.isTTY) return { agents: agent };
  return {
    agents: agent,
    confirmAgents({ held, destination }) {
      before();
      remark(
        `${countHeld(held)} could be sent too. A yes lets these agents' logs go to ${destination} from now on, though not from an installed hook. \`send_agents: []\` in config.yaml ends this question.`,
      );
      return ask("Send these agents' logs too?", "sending more agents' logs");
    },
  };
}
