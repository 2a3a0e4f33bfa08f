import { type Adapter, DID_NOT_RUN, fieldsOf, HOOK_SCRIPT, textOf } from '../adapter.js';
import { callOf } from '../tool-call.js';
import { eventOf } from './claude-code.js';

/**
 * For an agent that loads a module in place of running a command. The module lies two folders down. Its `send` gives
 * the script an event in Claude Code's form, with `failed`, `output` and `can_ask`, and gets an `Answer`.
 */
export const moduleAdapter = (agent: string, body: string): Omit<Adapter, 'name' | 'settings' | 'notes'> => ({
  text: `// Written by Touchstone (MIT licence). It holds the agent's calls against .touchstone/checks.yaml.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('../../${HOOK_SCRIPT}', import.meta.url));

const send = (event) =>
  new Promise((resolve, reject) => {
    const done = (error, stdout) => (error ? reject(error) : resolve(stdout));
    const child = execFile('node', [script, '${agent}'], { timeout: 30000, windowsHide: true }, done);
    child.stdin.on('error', () => {}).end(JSON.stringify(event));
  })
    .then((reply) => JSON.parse(reply || '{}'))
    .catch(() => ({ warning: '${DID_NOT_RUN}' }));
${body}`,
  canAsk: (input) => input.can_ask === true,
  remindsLate: true,
  read: (input) =>
    eventOf(input, {
      call: callOf(input, agent),
      folder: fieldsOf(input.tool_input).workdir,
      outcome: () => ({ failed: input.failed === true, output: textOf(input.output) }),
    }),
  reply: (answer) => answer,
});
