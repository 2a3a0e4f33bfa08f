/** A program with its arguments sorted out. As a pattern, it stands for every command that has at least these. */
export interface Command {
  readonly program: string;
  readonly subcommand?: string;
  /** In their long form, where that is known. */
  readonly flags: readonly string[];
  readonly operands: readonly string[];
}

/** `ask` leaves a call to the person, where their words were not a flat ban. */
export type Decision = 'deny' | 'ask';

/** What a guard or check looks for. It is data: none of it is ever run. */
export type GuardRule = { readonly reason?: string } & (
  | { readonly type: 'command'; readonly command: Command; readonly decision: Decision }
  /** `path` is a file, folder or glob: from the project's root, from `~`, or absolute. */
  | { readonly type: 'path'; readonly path: string; readonly access: 'read' | 'write'; readonly decision: Decision }
  /** Text that an edit may not add to files with these extensions. */
  | { readonly type: 'text'; readonly text: string; readonly extensions: readonly string[] }
  /** A command that must follow edits: ahead of the command `before`, or else of the turn's end. */
  | { readonly type: 'required'; readonly command: Command; readonly before?: Command }
);

/** A tool call, as a hook's input and a log both describe it. */
export type ToolCall =
  | { readonly action: 'command'; readonly command: string }
  | { readonly action: 'read'; readonly paths: readonly string[] }
  | { readonly action: 'edit'; readonly paths: readonly string[]; readonly added: string; readonly removed: string };

/** The folders against which a call's paths are read. */
export interface Place {
  readonly root: string;
  readonly cwd: string;
  readonly home: string;
}

export function commandText({ program, subcommand, flags, operands }: Command): string {
  return [program, subcommand ?? [], flags, operands].flat(2).join(' ');
}

/** One sentence on what a rule does. */
export function describeRule(rule: GuardRule): string {
  if (rule.type === 'text') return `Refuse edits that add \`${rule.text}\` to ${rule.extensions.join(', ')} files`;
  if (rule.type === 'required') {
    const moment = rule.before ? `\`${commandText(rule.before)}\`` : 'a turn ends';
    return `After edits, require \`${commandText(rule.command)}\` before ${moment}`;
  }
  const verb = rule.decision === 'deny' ? 'Stop' : 'Ask before';
  if (rule.type === 'command') return `${verb} \`${commandText(rule.command)}\``;
  return `${verb} ${rule.access === 'read' ? 'reads of' : 'writes to'} \`${rule.path}\``;
}

/** The hook event at which a rule is applied. */
export function eventOf(rule: GuardRule): 'PreToolUse' | 'Stop' {
  return rule.type === 'required' && !rule.before ? 'Stop' : 'PreToolUse';
}
