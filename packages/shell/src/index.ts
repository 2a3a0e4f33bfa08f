export { branchAfter, onBranch } from './branches.js';
export type { Command, Invocation } from './parse-command.js';
export {
  fitsPattern,
  fitsRule,
  hasSubcommands,
  isBare,
  isUsual,
  ON_FILES,
  parseCommand,
  plainOperand,
  programOf,
  runsAs,
  runsScripts,
  spellingsIn,
  spellOut,
  wordsMentioned,
} from './parse-command.js';
export type { Effects } from './read-shell.js';
export { isKnownProgram, readShell } from './read-shell.js';
export { type Dialect, SHELL_TOOLS, shellOf } from './shell-tools.js';
export { unwrap } from './unwrap.js';
