import { type Adapter, type Fields, fieldsOf, HOOK_SCRIPT, textOf } from '../adapter.js';
import { lastRecord } from '../log-tail.js';
import { callOf } from '../tool-call.js';
import { eventOf } from './claude-code.js';

/** Claude Code's name for each event. */
const EVENTS: Readonly<Record<string, string>> = {
  SessionStart: 'SessionStart',
  BeforeAgent: 'UserPromptSubmit',
  BeforeTool: 'PreToolUse',
  AfterTool: 'PostToolUse',
  AfterAgent: 'Stop',
};

/** The lines that Gemini CLI puts after the output of a command that failed. */
const FAILURE = /^(?:Exit Code: -?[1-9]\d*|Signal: \w+)\n(?:(?:Signal|Background PIDs|Process Group PGID): .*\n)*$/m;

/** The hook is given all that was said in the turn, and the log tells where the last message begins. */
function lastMessage({ prompt_response: said, transcript_path: log }: Fields): string {
  const last = textOf(lastRecord(log, '"type":"gemini"')?.content).trim();
  return last && textOf(said).trimEnd().endsWith(last) ? last : textOf(said);
}

export const gemini: Adapter = {
  name: 'Gemini CLI',
  settings: '.gemini/settings.json',
  entries: { events: Object.keys(EVENTS), command: `node ${HOOK_SCRIPT} gemini`, timeout: 30_000 },
  // It takes `ask`, but a run with no terminal then ends without a word, and a hook cannot tell which it is in.
  canAsk: () => false,
  remindsLate: true,
  notes: [
    "Gemini CLI runs these hooks only when it is started in the project's top folder, and that folder is trusted.",
    'In Gemini CLI, where a check would ask, the call is refused and the agent is told to ask you.',
  ],
  read(input) {
    const { llmContent, error } = fieldsOf(input.tool_response);
    const output = textOf(llmContent).replace(/<\/untrusted_context>\s*$/, '');
    const failed =
      Boolean(error) || /^(?:<\w+>\n)?Command was .*cancelled/.test(output) || FAILURE.test(`${output.trimEnd()}\n`);
    return eventOf(
      { ...input, hook_event_name: EVENTS[textOf(input.hook_event_name)] },
      {
        call: callOf(input, 'gemini'),
        folder: fieldsOf(input.tool_input).dir_path,
        outcome: () => ({ failed, output }),
        message: () => lastMessage(input),
      },
    );
  },
  reply({ action, message, warning: systemMessage }, kind) {
    if (!action) return { systemMessage };
    return kind === 'after'
      ? { systemMessage, hookSpecificOutput: { hookEventName: 'AfterTool', additionalContext: message } }
      : { systemMessage, decision: 'deny', reason: message };
  },
};
