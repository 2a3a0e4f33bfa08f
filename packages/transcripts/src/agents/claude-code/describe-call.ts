import type { Action } from '../../events.js';
import { argumentLines, type CallText, changedLines, type Redact } from '../../records/call-text.js';
import { asObjects, asText, type JsonObject } from '../../records/json.js';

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
const MAX_SUBJECT_LENGTH = 200;

function questionLines(question: JsonObject): string[] {
  const options = asObjects(question.options).map(({ label, description }) =>
    [`- ${asText(label)}`, asText(description)].filter(Boolean).join(': '),
  );
  return [asText(question.question), ...options];
}

function detailLines(action: Action, input: JsonObject, subjectField: string | undefined, redact: Redact): string[] {
  switch (action) {
    case 'edit':
      return [input, ...asObjects(input.edits)].flatMap((edit) =>
        changedLines(asText(edit.old_string), asText(edit.new_string ?? edit.content ?? edit.new_source), redact),
      );
    case 'delegate':
      return [asText(input.prompt)];
    case 'plan':
      return [asText(input.plan)];
    case 'ask':
      return asObjects(input.questions).flatMap(questionLines);
    default:
      return Array.isArray(input.todos)
        ? asObjects(input.todos).map((todo) => `${asText(todo.status)}: ${asText(todo.content)}`)
        : argumentLines(input, subjectField);
  }
}

/** Says what a tool call does, in terms that hold for any agent. */
export function describeCall(name: string, input: JsonObject, redact: Redact): CallText {
  const action = ACTIONS.get(name) ?? 'other';
  const whole = action === 'command' || action === 'edit' || action === 'read';
  const field = SUBJECTS.find((each) => {
    const text = asText(input[each]);
    return text !== '' && (whole || (text.length <= MAX_SUBJECT_LENGTH && !text.includes('\n')));
  });
  return {
    action,
    subject: redact(field ? asText(input[field]) : ''),
    detail: redact(detailLines(action, input, field, redact).join('\n')),
  };
}
