import type { Command } from '@touchstone/shell';

export type { Place, ToolCall } from '@touchstone/checks';

/** The hook's two files, which lie side by side in `.claude/hooks` or `.codex/hooks`. */
export const SCRIPT_NAME = 'touchstone-guard.cjs';
export const RULES_NAME = 'touchstone-rules.json';

/** A rule on commands. */
export interface CommandRule {
  readonly type: 'command';
  readonly command: Command;
  readonly decision: Decision;
  /** Words that its arguments must hold as well, such as "prod" in `--context=prod-eu`. */
  readonly mentions?: readonly string[];
  /** Forms of the command, and wrappers of it, that are let through. */
  readonly except?: readonly Command[];
}

/** `ask` leaves a call to the person, where their words were not a flat ban. */
export type Decision = 'deny' | 'ask';

export type Access = 'read' | 'write' | 'delete';

/** What a guard or check looks for. It is data: none of it is ever run. */
export type GuardRule = {
  readonly reason?: string;
  /** Its command in the words that were typed, for display only. */
  readonly label?: string;
} & (
  | CommandRule
  /** `path` is a file, folder or glob: from the project's root, from `~`, or absolute. */
  | { readonly type: 'path'; readonly path: string; readonly access: Access; readonly decision: Decision }
  /** Text that an edit may not add to files with these extensions. */
  | { readonly type: 'text'; readonly text: string; readonly extensions: readonly string[] }
  /** A command that must follow edits: ahead of the command `before`, or else of the turn's end. */
  | { readonly type: 'required'; readonly command: Command; readonly before?: Command }
);

export function commandText({ program, spelling, subcommand, script, flags, operands }: Command): string {
  // A spelling such as `docker-compose` holds the subcommand.
  const action = subcommand && !spelling?.endsWith(subcommand) ? subcommand : [];
  return [spelling ?? program, script ? 'run' : [], action, operands, flags].flat().join(' ');
}

const ACCESSES = { read: 'reads of', write: 'writes to', delete: 'deletions of' };

/** One sentence on what a rule does. */
export function describeRule(rule: GuardRule): string {
  if (rule.type === 'text') return `Refuse edits that add \`${rule.text}\` to ${rule.extensions.join(', ')} files`;
  if (rule.type === 'required') {
    const moment = rule.before ? `\`${commandText(rule.before)}\`` : 'a turn ends';
    return `After edits, require ${rule.label ?? `\`${commandText(rule.command)}\``} before ${moment}`;
  }
  const verb = rule.decision === 'deny' ? 'Stop' : 'Ask before';
  if (rule.type === 'command') return `${verb} ${rule.label ?? `\`${commandText(rule.command)}\``}`;
  return `${verb} ${ACCESSES[rule.access]} \`${rule.path}\``;
}

/** What a rule does, as text that is the same however the rule is explained. */
export function identityOf(rule: GuardRule): string {
  return JSON.stringify({ ...rule, reason: undefined, label: undefined });
}

/** The hook event at which a rule is applied. */
export function eventOf(rule: GuardRule): 'PreToolUse' | 'Stop' {
  return rule.type === 'required' && !rule.before ? 'Stop' : 'PreToolUse';
}
