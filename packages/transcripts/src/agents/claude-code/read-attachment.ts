import { asObject, asObjects, asText, type JsonObject } from '../../records/json.js';
import type { Line } from './line.js';
import { readQueuedCommand } from './read-queue.js';
import { withScope } from './rule-scope.js';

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
  switch (attachment.type) {
    case 'queued_command':
      readQueuedCommand(line, attachment);
      break;
    case 'instructions':
      for (const [index, file] of asObjects(attachment.files).entries()) emitFile(line, file, index);
      break;
    case 'nested_memory':
      emitFile(line, { path: attachment.path, ...asObject(attachment.content) }, 0);
      break;
    case 'hook_additional_context':
    case 'hook_blocking_error':
    case 'hook_stopped_continuation':
      // What a hook says before the first turn explains no change of course.
      if (attachment.hookEvent !== 'SessionStart') line.notice('harness');
      break;
  }
}
