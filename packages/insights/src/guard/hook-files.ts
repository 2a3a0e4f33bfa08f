/** The hook's two files, which lie side by side in `.claude/hooks` or `.codex/hooks`. */
export const SCRIPT_NAME = 'touchstone-guard.cjs';
export const RULES_NAME = 'touchstone-rules.json';
