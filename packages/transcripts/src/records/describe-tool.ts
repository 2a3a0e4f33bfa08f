import { describeChange, parsePatch } from '../agents/codex/describe-call.js';
import type { Action } from '../events.js';
import { argumentLines, type CallText, changedLines, type Redact } from './call-text.js';
import { asObject, asObjects, asText, type JsonObject } from './json.js';

/** An agent's tools, by what they do. Any other tool is `other`. */
export type Tools = Readonly<Partial<Record<Action, readonly string[]>>>;

/** Agents spell the same few arguments in different ways. */
const PATH = ['file_path', 'filePath', 'absolute_path', 'path', 'target_notebook'];
const FOLDER = ['dir_path', 'directory', 'workdir', 'working_directory', 'target_directory'];
const OLD = ['old_string', 'oldString', 'old_str', 'oldText'];
const NEW = ['new_string', 'newString', 'new_str', 'newText', 'content', 'contents', 'file_text'];
const SUBJECTS: Readonly<Partial<Record<Action, readonly string[]>>> = {
  command: ['command'],
  edit: PATH,
  read: ['pattern', 'glob_pattern', ...PATH, ...FOLDER, 'url', 'query'],
  delegate: ['description', 'agent_name'],
};

const firstOf = (input: JsonObject, names: readonly string[]): string =>
  asText(input[names.find((name) => asText(input[name])) ?? '']);

/** The folder in which a call asks to be run, or an empty string. */
export const folderOf = (input: unknown): string => firstOf(asObject(input), FOLDER);

function patchOf(action: Action, input: unknown): ReturnType<typeof parsePatch> {
  return action === 'edit'
    ? parsePatch(asText(input) || firstOf(asObject(input), ['patchText', 'patch', 'input']))
    : [];
}

/** The files that a call names. */
export function pathsOf(action: Action, input: unknown): string[] {
  const { paths, include } = asObject(input);
  const named = [firstOf(asObject(input), PATH), paths, include].flat().map(asText);
  return [...named, ...patchOf(action, input).map(({ path }) => path)].filter(Boolean);
}

function questionLines({ question, prompt, options, choices }: JsonObject): string[] {
  const labels = [options ?? choices ?? []].flat().map((option) => asText(option) || asText(asObject(option).label));
  return [asText(question ?? prompt), ...labels.map((label) => `- ${label}`)];
}

function detailLines(action: Action, input: JsonObject, field: string | undefined, redact: Redact): string[] {
  if (action === 'edit') {
    if (input.deletes) return ['(deleted)'];
    return [input, ...asObjects(input.edits)].flatMap((edit) =>
      changedLines(firstOf(edit, OLD), firstOf(edit, NEW), redact),
    );
  }
  if (action === 'ask' && (input.questions || input.question))
    return asObjects(input.questions ?? [input]).flatMap(questionLines);
  if (action === 'track' && input.todos)
    return asObjects(input.todos).map((todo) => `${asText(todo.status)}: ${firstOf(todo, ['content', 'description'])}`);
  return action === 'delegate' && input.prompt ? [asText(input.prompt)] : argumentLines(input, field);
}

export function actionOf(tools: Tools, name: string): Action {
  return (Object.keys(tools) as Action[]).find((action) => tools[action]?.includes(name)) ?? 'other';
}

/** Says what a call does. A patch is one edit for each of its files, and an edit with `deletes` removes its file. */
export function describeTool(action: Action, given: unknown, redact: Redact): CallText[] {
  const patch = patchOf(action, given);
  if (patch.length > 0) return patch.map((change) => describeChange(change, redact));
  const input = typeof given === 'string' ? { input: given } : asObject(given);
  const field = SUBJECTS[action]?.find((name) => asText(input[name]));
  const detail = detailLines(action, input, field, redact).join('\n');
  return [{ action, subject: redact(field ? asText(input[field]) : ''), detail: redact(detail) }];
}
