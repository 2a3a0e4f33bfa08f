import type { Adapter } from '../adapter.js';
import { moduleAdapter } from './module.js';

const EXTENSION = `
const textOf = (content = []) => content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\\n');

async function tell(hook_event_name, ctx, fields) {
  const session_id = ctx.sessionManager.getSessionId();
  const answer = await send({ hook_event_name, session_id, cwd: ctx.cwd, can_ask: ctx.hasUI, ...fields });
  if (answer.warning && ctx.hasUI) ctx.ui.notify(answer.warning, 'warning');
  else if (answer.warning) console.error(answer.warning);
  return answer;
}

export default function (pi) {
  let said = '';
  pi.on('session_start', async (_event, ctx) => {
    if (!ctx.sessionManager.getEntries().some(({ type }) => type === 'message')) await tell('SessionStart', ctx);
  });
  pi.on('input', async ({ source }, ctx) => {
    if (source !== 'extension') await tell('UserPromptSubmit', ctx);
  });
  pi.on('tool_call', async ({ toolName, input }, ctx) => {
    const { action, message } = await tell('PreToolUse', ctx, { tool_name: toolName, tool_input: input });
    if (action === 'block') return { block: true, reason: message };
    if (action === 'ask' && !(await ctx.ui.confirm('Allow this? ' + (input.command ?? input.path ?? toolName), message)))
      return { block: true, reason: message + '\\nThe person said no.' };
  });
  pi.on('tool_result', async ({ toolName, input, content, isError }, ctx) => {
    const fields = { tool_name: toolName, tool_input: input, failed: isError, output: textOf(content) };
    const { message } = await tell('PostToolUse', ctx, fields);
    if (message) return { content: [...content, { type: 'text', text: message }] };
  });
  pi.on('message_end', ({ message }) => {
    if (message.role === 'assistant') said = textOf(message.content);
  });
  pi.on('agent_before_settle', async ({ entries, outcome }, ctx) => {
    if (outcome !== 'completed') return;
    const { message } = await tell('Stop', ctx, { last_assistant_message: said });
    const entry = { type: 'custom_message', customType: 'touchstone', content: message, display: true };
    if (message) return { entries: [...entries, entry], continue: true };
  });
}
`;

export const pi: Adapter = {
  name: 'pi',
  settings: '.pi/extensions/touchstone.js',
  notes: [
    "pi loads this extension only when it is started in the project's top folder, and that folder is trusted.",
    'With no terminal, pi cannot ask you. Where a check would ask, the call is then refused.',
  ],
  ...moduleAdapter('pi', EXTENSION),
};
