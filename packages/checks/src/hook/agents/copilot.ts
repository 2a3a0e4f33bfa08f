import { type Adapter, type Fields, fieldsOf, HOOK_SCRIPT, textOf } from '../adapter.js';
import { lastRecord } from '../log-tail.js';
import { callOf } from '../tool-call.js';
import { EVENTS, eventOf, OR_WARN, replyOf } from './claude-code.js';

const LOG_WAIT_MS = 2000;

/** Copilot gives a hook no message, and writes its log a moment late. It logs the start of this very hook. */
function lastMessage({ transcript_path: log, timestamp }: Fields): string {
  const isWritten = (): boolean => lastRecord(log, `"timestamp":${Date.parse(textOf(timestamp))}`) !== undefined;
  for (const deadline = Date.now() + LOG_WAIT_MS; !isWritten(); ) {
    // An earlier message would have the agent sent back for what it did not just say.
    if (!log || Date.now() > deadline) return '';
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
  return textOf(fieldsOf(lastRecord(log, '"type":"assistant.message"')?.data).content);
}

/** Under Claude Code's names for events, Copilot sends Claude Code's form of them. */
const entry = { type: 'command', command: `node ${HOOK_SCRIPT} copilot ${OR_WARN}`, timeoutSec: 30 };
const hooks = Object.fromEntries(EVENTS.map((event) => [event, [entry]]));

export const copilot: Adapter = {
  name: 'Copilot CLI',
  settings: '.github/hooks/touchstone.json',
  text: `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`,
  canAsk: () => true,
  notes: ['Copilot CLI runs these hooks only in a trusted folder.'],
  read(input) {
    const { parent_agent_id: parent, session_id: own, source, hook_event_name: name } = input;
    const output = textOf(fieldsOf(input.tool_result).text_result_for_llm ?? input.error);
    const status = output.slice(output.lastIndexOf('\n') + 1);
    const code = /exit code (-?\d+)>$/.exec(status)?.[1];
    const job = /^<.*shellId: ([^\s>]+)/.exec(status)?.[1];
    const failed = name === 'PostToolUseFailure' || (code !== undefined && code !== '0');
    const event = eventOf(
      { ...input, session_id: parent ?? own, source: source === 'new' ? 'startup' : source },
      { call: callOf(input, 'copilot'), outcome: () => ({ failed, output }), message: () => lastMessage(input) },
    );
    // A subagent's turns are not the session's.
    if (parent && event?.kind !== 'before' && event?.kind !== 'after') return undefined;
    return event?.kind === 'after' && job
      ? { ...event, job: { id: `${own} ${job}`, hasEnded: code !== undefined } }
      : event;
  },
  reply: (answer, kind) => [
    // This line is all that Copilot shows the person.
    ...(answer.warning ? [{ type: 'progress', message: answer.warning }] : []),
    replyOf(answer, kind),
  ],
};
