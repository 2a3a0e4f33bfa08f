import type { Redacted } from '@touchstone/redact';
import type { Action, CallEvent } from '../events.js';
import { asObjects, asText, type JsonObject } from '../json.js';

type Redact = (text: string) => Redacted;

const TOOLS: Readonly<Record<Exclude<Action, 'other'>, readonly string[]>> = {
  command: ['Bash', 'PowerShell'],
  edit: ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'],
  read: ['Read', 'NotebookRead', 'Glob', 'Grep', 'LS', 'LSP', 'WebFetch', 'WebSearch'],
  delegate: ['Task', 'Agent'],
  ask: ['AskUserQuestion'],
  plan: ['ExitPlanMode', 'exit_plan_mode'],
  track: ['TodoWrite', 'TodoRead', 'TaskCreate', 'TaskUpdate', 'TaskGet', 'TaskList'],
};
const ACTIONS = new Map(
  Object.entries(TOOLS).flatMap(([action, names]) => names.map((name) => [name, action as Action])),
);

/** The arguments that can say what a call is about, best first. */
const SUBJECTS = [
  'command',
  'file_path',
  'notebook_path',
  'filePath',
  'pattern',
  'path',
  'url',
  'query',
  'skill',
  'subject',
  'summary',
  'description',
];
const MAX_DEPTH = 16;
const MAX_SUBJECT_LENGTH = 200;

/** Arguments as `name: value` lines. Not as JSON, whose escapes could hide a secret from the redactor. */
export function argumentLines(value: unknown, name = '', depth = 0): string[] {
  if (typeof value !== 'object' || value === null) return [`${name}: ${String(value)}`];
  if (depth >= MAX_DEPTH) return [`${name}: (nested too deeply to show)`];
  return Object.entries(value).flatMap(([key, inner]) =>
    argumentLines(inner, name ? `${name}.${key}` : key, depth + 1),
  );
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** Each side is redacted whole first: dropping shared lines and adding signs would disguise a private key. */
function changedLines(edit: JsonObject, redact: Redact): string[] {
  const before = linesOf(redact(asText(edit.old_string)));
  const after = linesOf(redact(asText(edit.new_string ?? edit.content ?? edit.new_source)));
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const signed = (sign: string, lines: string[]): string[] =>
    lines.slice(head, lines.length - tail).map((line) => sign + line);
  return [...signed('-', before), ...signed('+', after)];
}

function questionLines(question: JsonObject): string[] {
  const options = asObjects(question.options).map(({ label, description }) =>
    [`- ${asText(label)}`, asText(description)].filter(Boolean).join(': '),
  );
  return [asText(question.question), ...options];
}

function detailLines(action: Action, rest: JsonObject, redact: Redact): string[] {
  switch (action) {
    case 'edit':
      return [rest, ...asObjects(rest.edits)].flatMap((edit) => changedLines(edit, redact));
    case 'delegate':
      return [asText(rest.prompt)];
    case 'plan':
      return [asText(rest.plan)];
    case 'ask':
      return asObjects(rest.questions).flatMap(questionLines);
    default:
      return Array.isArray(rest.todos)
        ? asObjects(rest.todos).map((todo) => `${asText(todo.status)}: ${asText(todo.content)}`)
        : argumentLines(rest);
  }
}

/** Says what a tool call does, in terms that hold for any agent. */
export function describeCall(
  name: string,
  input: JsonObject,
  redact: Redact,
): Pick<CallEvent, 'action' | 'subject' | 'detail'> {
  const action = ACTIONS.get(name) ?? 'other';
  const whole = action === 'command' || action === 'edit' || action === 'read';
  const field = SUBJECTS.find((each) => {
    const text = asText(input[each]);
    return text !== '' && (whole || (text.length <= MAX_SUBJECT_LENGTH && !text.includes('\n')));
  });
  const rest = Object.fromEntries(Object.entries(input).filter(([each]) => each !== field));
  return {
    action,
    subject: redact(field ? asText(input[field]) : ''),
    detail: redact(detailLines(action, rest, redact).join('\n')),
  };
}
