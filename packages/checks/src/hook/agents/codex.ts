import { type Adapter, type Fields, fieldsOf, HOOK_SCRIPT, textOf } from '../adapter.js';
import { lastRecord } from '../log-tail.js';
import { callOf } from '../tool-call.js';
import { eventOf, outcomeOf, replyOf } from './claude-code.js';

/** Codex does not tell a hook how a command ended, but has just written that to its log. */
function hasFailed({ transcript_path: log, tool_use_id: id, tool_response: response }: Fields): boolean {
  const { item } = fieldsOf(lastRecord(log, `"id":${JSON.stringify(id)}`)?.payload);
  return item ? fieldsOf(item).status !== 'completed' : /^Exit code: [^0]/.test(textOf(response));
}

/** Codex names no project folder to a hook, and may start it in one below. This works in every shell. */
const FIND_SCRIPT = `for(let d=path.resolve(),p;d!=p;p=d,d=path.dirname(d)){const f=path.join(d,'${HOOK_SCRIPT}');if(fs.existsSync(f)){require(f);break}}`;

export const codex: Adapter = {
  name: 'Codex',
  settings: '.codex/hooks.json',
  entries: {
    events: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'],
    command: `node -e "${FIND_SCRIPT}" codex`,
    timeout: 30,
  },
  canAsk: () => false,
  notes: [
    'Codex runs these hooks only in a trusted project, once you have approved them there with /hooks.',
    'Codex does not let a hook ask you. Where a check would ask, the call is refused and the agent is told to ask you.',
  ],
  read: (input) =>
    eventOf(input, {
      call: callOf(input, 'codex'),
      outcome() {
        const { failed, output } = outcomeOf(input);
        return { failed: failed || hasFailed(input), output };
      },
    }),
  reply: replyOf,
};
