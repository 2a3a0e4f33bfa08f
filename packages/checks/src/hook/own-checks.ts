import { CHECKS_FILE, type Check } from '../language/check.js';
import { HOOK_SCRIPT } from './adapter.js';
import { ADAPTERS } from './agents/index.js';

const FILES = [CHECKS_FILE, HOOK_SCRIPT, ...Object.values(ADAPTERS).map(({ settings }) => settings)];
const NAMES = FILES.map((file) => file.replaceAll('.', '\\.'));
const FOLDERS = NAMES.flatMap((name) => [name.split('/')[0], name.slice(0, name.lastIndexOf('/'))]);
const SWITCHES = ['checks off', 'checks uninstall', 'fix --undo'].map((words) => `touchstone ${words}`);

const CONDITIONS: Omit<Check, 'id' | 'action' | 'message'>[] = [
  { on: 'edit', path: FILES },
  { on: 'edit', path: ['.claude/settings.local.json', '~/.claude/settings.json'], contains: 'disableAllHooks' },
  {
    on: 'edit',
    path: ['.github/copilot', '~/.copilot/settings.json', '~/.copilot/config.json', '~/.gemini/settings.json'],
    contains: 'disableAllHooks|hooksConfig',
  },
  { on: 'command', command: SWITCHES },
  {
    on: 'command',
    command: ['git checkout || git restore || git clean || chmod'],
    path: ['.touchstone', ...FILES],
  },
  { on: 'command', command: ['mv || git mv'], contains: `[\\s/](${FOLDERS.join('|')})/?\\s` },
  // What a script does to a file that it names cannot be told.
  {
    on: 'command',
    command: ['python || python3 || node || ruby || perl || yq -i || patch || git apply'],
    contains: [...NAMES, 'touchstone\\S* checks (off|uninstall)'].join('|'),
  },
];

/** No file holds these, so no edit takes them away. */
export const OWN_CHECKS: readonly Check[] = CONDITIONS.map((conditions) => ({
  ...conditions,
  id: '',
  action: 'ask',
  message: "This may change the project's checks or the hooks that run them, which is for the person to decide.",
}));
