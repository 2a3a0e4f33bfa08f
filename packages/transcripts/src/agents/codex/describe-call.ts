import type { Action } from '../../events.js';
import { argumentLines, type CallText, changedLines, type Redact } from '../../records/call-text.js';
import { asObject, asObjects, asText, type JsonObject } from '../../records/json.js';

/** What a patch does to one file. */
export interface FileChange {
  readonly path: string;
  /** What happens to the file as a whole, beside its changed lines. */
  readonly note?: string;
  readonly hunks: readonly { readonly before: string; readonly after: string }[];
}

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/m;
const MOVE = /^\*\*\* Move to: (.+)$/m;
/** A command that does nothing but apply a patch. */
const HEREDOC = /^(?:cd (\S+) && )?apply_?patch <<-?\s*(['"]?)(\w+)\2\n(\*\*\* Begin Patch\n[\s\S]*)\n\3$/;

/** The hunks of a diff, each as the text before and after. */
export function hunksOf(diff: string): FileChange['hunks'] {
  return diff.split(/^@@.*$/m).map((hunk) => {
    const side = (sign: string): string =>
      hunk
        .split('\n')
        .flatMap((line) => (line[0] === sign || line[0] === ' ' ? `${line.slice(1)}\n` : []))
        .join('');
    return { before: side('-'), after: side('+') };
  });
}

/** The files that an `apply_patch` text changes. A moved file counts under both its names. */
export function parsePatch(patch: string): FileChange[] {
  const [, ...pieces] = patch.replaceAll('\r\n', '\n').split(FILE_HEADER);
  const changes: FileChange[] = [];
  for (let at = 0; at < pieces.length; at += 3) {
    const [verb, name = '', body = ''] = pieces.slice(at, at + 3);
    const target = MOVE.exec(body)?.[1]?.trim();
    if (target) changes.push({ path: name.trim(), note: `(moved to ${target})`, hunks: [] });
    changes.push({
      path: target ?? name.trim(),
      note: verb === 'Delete' ? '(deleted)' : undefined,
      hunks: hunksOf(body),
    });
  }
  return changes;
}

/** The changes of a command that only applies a patch. None for any other command. */
function patchIn(command: unknown, script: string): FileChange[] {
  if (Array.isArray(command) && /^apply_?patch$/.test(asText(command[0]))) return parsePatch(asText(command[1]));
  const [, folder, , , patch = ''] = HEREDOC.exec(script.trim()) ?? [];
  return parsePatch(patch).map((change) =>
    folder && !/^(?:[a-z]:)?[\\/]/i.test(change.path) ? { ...change, path: `${folder}/${change.path}` } : change,
  );
}

const SHELL = /(?:^|[\\/])(?:(?:ba|z|da|k|fi)?sh|pwsh|powershell|cmd)(?:\.exe)?$/i;
const SCRIPT_FLAG = /^(?:-[il]*c[il]*|-command|\/c)$/i;

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command as it would be typed: the script of `bash -lc SCRIPT`, or else the arguments, quoted. */
export function commandLine(command: unknown): string {
  if (!Array.isArray(command)) return asText(command);
  const words = command.map((word) => (typeof word === 'number' ? String(word) : asText(word)));
  const onlyFlags = words.slice(1, -1).every((word) => /^(?:-|\/\w$)/.test(word));
  const wrapped = words.length >= 3 && SHELL.test(words[0] ?? '') && SCRIPT_FLAG.test(words.at(-2) ?? '') && onlyFlags;
  return wrapped ? (words.at(-1) ?? '') : words.map(quoted).join(' ');
}

const TOOLS: Readonly<Partial<Record<Action, readonly string[]>>> = {
  command: ['shell', 'shell_command', 'exec_command', 'local_shell', 'container.exec'],
  read: ['read_file', 'list_dir', 'grep_files', 'view_image', 'web_search', 'tool_search', 'read_mcp_resource'],
  delegate: ['spawn_agent', 'send_input', 'send_message', 'followup_task'],
  ask: ['request_user_input', 'request_user_input_async'],
  track: ['update_plan'],
};
const ACTIONS = new Map(
  Object.entries(TOOLS).flatMap(([action, names]) => names.map((name) => [name, action as Action])),
);
/** The arguments that can say what a read is about, best first. */
const SUBJECTS = ['file_path', 'pattern', 'path', 'dir_path', 'url', 'uri', 'query'];

/** The files that a call patches, whether through the tool or through the shell. */
export function changesOf(name: string, input: JsonObject): FileChange[] {
  if (name === 'apply_patch') return parsePatch(asText(input.input ?? input.patch));
  const command = input.cmd ?? input.command;
  return ACTIONS.get(name) === 'command' ? patchIn(command, commandLine(command)) : [];
}

/** One file's share of a patch, as an edit. */
export function describeChange({ path, note, hunks }: FileChange, redact: Redact): CallText {
  const lines = hunks.flatMap(({ before, after }) => changedLines(before, after, redact));
  return { action: 'edit', subject: redact(path), detail: redact((note ? [note, ...lines] : lines).join('\n')) };
}

function questionLines({ question, title, options }: JsonObject): string[] {
  const labels = Array.isArray(options)
    ? options.map((option) => asText(option) || asText(asObject(option).label))
    : [];
  return [asText(question ?? title), ...labels.map((label) => `- ${label}`)];
}

function describe(action: Action, input: JsonObject): [subject: string, detail: string[]] {
  switch (action) {
    case 'command': {
      const { workdir, justification } = input;
      const shown = Object.entries({ workdir, justification }).filter(([, value]) => asText(value));
      const command = commandLine(input.cmd ?? input.command ?? input.input);
      return [command, argumentLines(Object.fromEntries(shown))];
    }
    case 'delegate':
      return [asText(input.task_name ?? input.agent_type), [asText(input.message)]];
    case 'ask':
      return ['', asObjects(input.questions).flatMap(questionLines)];
    case 'track':
      return ['', asObjects(input.plan).map(({ status, step }) => `${asText(status)}: ${asText(step)}`)];
    default: {
      const field = action === 'read' ? SUBJECTS.find((each) => asText(input[each])) : undefined;
      return [field ? asText(input[field]) : '', argumentLines(input, field)];
    }
  }
}

/** Says what a call that patches nothing does. */
export function describeCall(name: string, input: JsonObject, redact: Redact): CallText {
  const action = ACTIONS.get(name) ?? 'other';
  const [subject, detail] = describe(action, input);
  return { action, subject: redact(subject), detail: redact(detail.join('\n')) };
}
