import { powerShellCommand, shellCommand } from './hook-command.js';
import { checkFree, holdsHook, MARK, setOwnFile } from './own-file.js';
import { CLAUDE_LAYOUT, type Layout, SharedSettings } from './shared-settings.js';

/** How the hook gets into one agent. Each function throws an `InputError` for a file that cannot be understood. */
interface Hooked {
  /** From the agent's folder. */
  readonly file: string;
  /** `switch` names a setting that keeps the agent from running hooks. */
  read(path: string): { readonly hasHook: boolean; readonly switch?: string };
  /** Adds the hook, given its command's words, or else removes it. Says whether the file changed. */
  set(path: string, words: readonly string[] | undefined): boolean;
}

const shared = (layout: Layout, commandOf: (words: readonly string[]) => string): Hooked => ({
  file: 'settings.json',
  read: (path) => new SharedSettings(path, layout),
  set(path, words) {
    const settings = new SharedSettings(path, layout);
    return (words ? settings.addHook(commandOf(words)) : settings.removeHook()).save();
  },
});

const own = (file: string, textOf: (words: readonly string[]) => string): Hooked => ({
  file,
  read(path) {
    checkFree(path);
    return { hasHook: holdsHook(path) };
  },
  set: (path, words) => setOwnFile(path, words && textOf(words)),
});

function copilotHooks(words: readonly string[]): string {
  const entry = { type: 'command', bash: shellCommand(words), powershell: powerShellCommand(words), timeoutSec: 10 };
  return `${JSON.stringify({ version: 1, description: MARK, hooks: { Stop: [entry], SessionEnd: [entry] } }, null, 2)}\n`;
}

/** A module whose `tell` runs the hook. That returns at once, and whatever goes wrong, the agent goes on. */
const asModule =
  (body: string) =>
  (words: readonly string[]): string =>
    `// ${MARK}. It has sessions judged in the background.
import { spawnSync } from 'node:child_process';

const [node, ...args] = ${JSON.stringify(words)};
const tell = (event) => void spawnSync(node, args, { input: JSON.stringify(event), timeout: 10000, windowsHide: true });
${body}`;

const OPENCODE = `
export const TouchstoneJudge = async () => {
  const sessions = new Set();
  return {
    async 'chat.message'({ sessionID }) {
      sessions.add(sessionID);
    },
    async event({ event: { type, properties } }) {
      if (type === 'session.idle') tell({ hook_event_name: 'Stop', opencode_session: properties.sessionID });
    },
    async dispose() {
      for (const id of sessions) tell({ hook_event_name: 'SessionEnd', opencode_session: id });
    },
  };
};
`;

const PI = `
export default function (pi) {
  const as = (hook_event_name) => (_event, ctx) => tell({ hook_event_name, transcript_path: ctx.sessionManager.getSessionFile() });
  pi.on('agent_end', as('Stop'));
  pi.on('session_shutdown', as('SessionEnd'));
}
`;

export const HOOKED = {
  'claude-code': shared(CLAUDE_LAYOUT, shellCommand),
  gemini: shared({ events: ['AfterAgent', 'SessionEnd'], timeout: 10_000, hasComments: true }, (words) =>
    (process.platform === 'win32' ? powerShellCommand : shellCommand)(words),
  ),
  opencode: own('plugins/touchstone-judge.js', asModule(OPENCODE)),
  copilot: own('hooks/touchstone-judge.json', copilotHooks),
  pi: own('extensions/touchstone-judge.js', asModule(PI)),
} as const;

export type HookedAgent = keyof typeof HOOKED;
export const HOOKED_AGENTS = Object.keys(HOOKED) as [HookedAgent, ...HookedAgent[]];
