import { asObject, asObjects, asText, type JsonObject } from '../../records/json.js';
import type { Line } from './line.js';
import { readQueuedCommand } from './read-queue.js';
import { withScope } from './rule-scope.js';

const FROM_HOOKS = new Set<unknown>(['hook_additional_context', 'hook_blocking_error', 'hook_stopped_continuation']);

function emitFile(line: Line, file: JsonObject, index: number): void {
  const path = asText(file.path);
  const content = asText(file.content).trim();
  if (!content) return;
  const text = withScope(content, [file.globs].flat().map(asText).filter(Boolean));
  line.emit(line.key(index, `${path}\n${text}`), {
    kind: 'instruction',
    origin: 'log',
    path: line.redact(path),
    text: line.redact(text),
  });
}

/** Reads an attachment. Most kinds are reminders and listings, which give nothing. */
export function readAttachment(line: Line): void {
  const attachment = asObject(line.record.attachment);
  const { type } = attachment;
  if (type === 'queued_command') readQueuedCommand(line, attachment);
  if (type === 'nested_memory') emitFile(line, { path: attachment.path, ...asObject(attachment.content) }, 0);
  if (type === 'instructions') for (const [at, file] of asObjects(attachment.files).entries()) emitFile(line, file, at);
  // What a hook says before the first turn explains no change of course.
  if (FROM_HOOKS.has(type) && attachment.hookEvent !== 'SessionStart') line.notice('harness');
}
