import type { Adapter } from '../adapter.js';
import { moduleAdapter } from './module.js';

const PLUGIN = `
// The ends of turns that are being handled. As it leaves, OpenCode may start this plugin a second time.
const turns = new Map();

export const TouchstoneChecks = async ({ client, directory }) => {
  const tops = new Map();

  // Subagents share their session's state.
  async function topOf(id) {
    if (!tops.has(id)) {
      const parent = (await client.session.get({ path: { id } }).catch(() => ({}))).data?.parentID;
      tops.set(id, parent ? await topOf(parent) : id);
    }
    return tops.get(id);
  }

  async function tell(hook_event_name, id, fields) {
    const session_id = await topOf(id);
    if (session_id !== id && !fields?.tool_name) return {};
    const answer = await send({ hook_event_name, session_id, cwd: directory, ...fields });
    if (answer.warning) {
      client.tui.showToast({ body: { message: answer.warning, variant: 'warning', duration: 15000 } }).catch(() => {});
      if (process.argv.includes('run')) console.error(answer.warning);
    }
    return answer;
  }

  async function endTurn(id) {
    const { info, parts } = (await client.session.messages({ path: { id }, query: { limit: 1 } })).data.at(-1);
    // The person has interrupted it, or the model has failed.
    if (info.role !== 'assistant' || info.error || info.summary || info.finish === 'tool-calls') return;
    const said = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\\n');
    const { action, message } = await tell('Stop', id, { last_assistant_message: said });
    if (!action) return;
    const model = { providerID: info.providerID, modelID: info.modelID };
    const body = { agent: info.agent, model, variant: info.variant, parts: [{ type: 'text', text: message, synthetic: true }] };
    await client.session.prompt({ path: { id }, body });
    await endTurn(id);
  }

  return {
    async event({ event: { type, properties } }) {
      if (type === 'session.created') await tell('SessionStart', properties.info.id);
      const id = properties.sessionID;
      if (type === 'session.idle' && !turns.has(id))
        turns.set(id, endTurn(id).catch(() => {}).finally(() => turns.delete(id)));
    },
    async 'chat.message'({ sessionID }, { parts }) {
      if (parts.some((part) => !part.synthetic)) await tell('UserPromptSubmit', sessionID);
    },
    async 'tool.execute.before'({ tool, sessionID }, { args }) {
      const { action, message } = await tell('PreToolUse', sessionID, { tool_name: tool, tool_input: args });
      if (action) throw new Error(message);
    },
    async 'tool.execute.after'({ tool, sessionID, args }, result) {
      const failed = result?.metadata?.exit !== undefined && result.metadata.exit !== 0;
      const fields = { tool_name: tool, tool_input: args, failed, output: result?.output };
      const { message } = await tell('PostToolUse', sessionID, fields);
      if (message && Array.isArray(result?.content)) result.content.push({ type: 'text', text: message });
      else if (message && result) result.output += '\\n\\n' + message;
    },
    // With no terminal, OpenCode leaves as soon as the turn has ended.
    async dispose() {
      await Promise.all(turns.values());
    },
  };
};
`;

export const opencode: Adapter = {
  name: 'OpenCode',
  settings: '.opencode/plugins/touchstone.js',
  notes: [
    'OpenCode does not let a plugin ask you. Where a check would ask, the call is refused and the agent is told to ask you.',
  ],
  ...moduleAdapter('opencode', PLUGIN),
};
