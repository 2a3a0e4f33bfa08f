import type { Action } from '../../events.js';
import { argumentLines, type CallText, changedLines, type Redact } from '../../records/call-text.js';
import { asObject, asObjects, asText, type JsonObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import { blocksOf } from './classify-input.js';
import type { Line, OpenCall } from './line.js';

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

const MAX_OPEN_CALLS = 8;

function readCall(line: Line, block: JsonObject, index: number): void {
  const name = asText(block.name);
  const input = asObject(block.input);
  const callId = line.id(block.id);
  const { action, subject, detail } = describeCall(name, input, line.redact);
  const key = line.key(index, [asText(block.id), name].concat(argumentLines(input).sort()).join('\n'));
  line.emit(key, { kind: 'call', callId, tool: line.redact(name), action, subject, detail });

  let open: OpenCall | undefined;
  if (action === 'ask') open = { id: callId, awaits: 'answer' };
  else if (action === 'plan') open = { id: callId, awaits: 'approval', text: detail };
  else if (name === 'Skill' || name === 'SlashCommand') open = { id: callId, awaits: 'skill', text: subject };
  if (open) line.update({ calls: appended(line.state.calls, open, MAX_OPEN_CALLS) });
}

/** Reads one line of a message. A message spans several lines, each with blocks of its own. */
export function readAssistant(line: Line): void {
  const message = asObject(line.record.message);
  if (line.record.isApiErrorMessage) line.notice('api-error');
  if (line.record.isApiErrorMessage || message.model === '<synthetic>') return;
  line.update({ stopped: undefined, compacting: undefined, command: undefined });
  blocksOf(message.content).forEach((block, index) => {
    if (block.type === 'tool_use') readCall(line, block, index);
    const text = block.type === 'text' ? asText(block.text).trim() : '';
    if (text) line.emit(line.key(index, text), { kind: 'message', text: line.redact(text) });
  });
}
