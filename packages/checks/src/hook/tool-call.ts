import { shellOf } from '@touchstone/shell';
import { READERS, SEARCHERS, type ToolCall } from '../evaluate/call.js';
import { type Fields, fieldsOf, textOf } from './adapter.js';

const LOOKERS = [...READERS, ...SEARCHERS];
const EDITORS = /^(?:edit|multiedit|write|notebookedit|create|write_file|replace|apply_patch|str_replace_editor)$/i;

/** The agents' names for one field. */
const PATH = ['file_path', 'notebook_path', 'filePath', 'path', 'paths', 'include'];
const ADDED = ['new_string', 'content', 'new_source', 'newString', 'newText', 'new_str', 'file_text'];
const REMOVED = ['old_string', 'oldString', 'oldText', 'old_str'];

const first = (fields: Fields, names: readonly string[]): unknown => names.map((name) => fields[name]).find(Boolean);

function patchOf(patch: string): ToolCall {
  const found = (lines: RegExp): string[] => Array.from(patch.matchAll(lines), ([, text = '']) => text.trimEnd());
  return {
    action: 'edit',
    paths: found(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm),
    deleted: [...found(/^\*\*\* Delete File: (.+)/gm), ...found(/^\*\*\* Update File: (.+)\r?\n\*\*\* Move to:/gm)],
    added: found(/^\+(.*)/gm).join('\n'),
    removed: found(/^-(.*)/gm).join('\n'),
  };
}

/** A call of any agent's tool. Any other tool that is given a command counts as a shell, whatever its name. */
export function callOf({ tool_name: name, tool_input: given }: Fields, agent?: string): ToolCall | undefined {
  const [tool, input] = [textOf(name), fieldsOf(given)];
  const paths = [first(input, PATH)].flat().map(textOf).filter(Boolean);
  if (paths.length > 0 && (LOOKERS.includes(tool) || input.command === 'view')) return { action: 'read', paths };
  if (EDITORS.test(tool)) {
    if (paths.length === 0) return patchOf(textOf(first(input, ['command', 'patchText', 'input', 'patch']) ?? given));
    const edits = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
    const all = (names: readonly string[]): string => edits.map((edit) => textOf(first(edit, names))).join('\n');
    return { action: 'edit', paths, added: all(ADDED), removed: all(REMOVED) };
  }
  const command = textOf(input.command ?? input.cmd);
  const windows = process.platform === 'win32';
  const isPowerShell =
    tool === 'powershell' ||
    (windows && (agent === 'gemini' || agent === 'copilot')) ||
    shellOf(tool, { agent, windows }) === 'powershell';
  return command ? { action: 'command', command, shell: isPowerShell ? 'powershell' : undefined } : undefined;
}
