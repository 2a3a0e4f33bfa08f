import { shellOf } from '@touchstone/shell';
import type { ToolCall } from './guard-rule.js';

type Fields = Readonly<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value ? (value as Fields) : {});
const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** The lines of a patch that carry this sign, without it. */
export function signedLines(patch: string, sign: '+' | '-'): string {
  return patch
    .split('\n')
    .flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []))
    .join('\n');
}

/** Reads a tool's name and input as Claude Code, Codex and Copilot CLI give them to a hook. */
export function hookCall(tool: unknown, given: unknown, on?: Parameters<typeof shellOf>[1]): ToolCall | undefined {
  const input = fieldsOf(given);
  const paths = [textOf(input.file_path ?? input.notebook_path ?? input.path)];
  const command = textOf(input.command ?? given);
  const shell = shellOf(textOf(tool), on);
  if (shell) return { action: 'command', command, ...(shell === 'powershell' && { shell }) };
  if (tool === 'Read') return { action: 'read', paths };
  if (tool === 'Grep' && input.path) return { action: 'read', paths: [textOf(input.path)] };
  if (tool === 'apply_patch' || typeof given === 'string') {
    const files = command.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm);
    const [added, removed] = [signedLines(command, '+'), signedLines(command, '-')];
    return { action: 'edit', paths: Array.from(files, ([, path = '']) => path.trim()), added, removed };
  }
  if (!['Edit', 'MultiEdit', 'Write', 'NotebookEdit'].includes(textOf(tool))) return undefined;
  const edits = [input, ...(Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [])];
  const added = edits
    .map((edit) => textOf(edit.new_string ?? edit.content ?? edit.new_source ?? edit.new_str ?? edit.file_text))
    .join('\n');
  return {
    action: 'edit',
    paths,
    added,
    removed: edits.map((edit) => textOf(edit.old_string ?? edit.old_str)).join('\n'),
  };
}
