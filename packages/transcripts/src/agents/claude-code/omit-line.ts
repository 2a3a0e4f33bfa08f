import { dirname, isAbsolute } from 'node:path';
import { digest } from '../../records/event-keys.js';
import { asObject, asText, type JsonObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import { blocksOf } from './content.js';
import type { Line } from './line.js';

function foldersOf(call: JsonObject): string[] {
  const input = asObject(call.input);
  const files = [input.file_path, input.notebook_path].map(asText).filter((path) => isAbsolute(path));
  return [...files.map((path) => dirname(path)), asText(input.path)].filter((path) => isAbsolute(path));
}

/**
 * Leaves a line out if it was written in a folder that is to be left out, calls a tool on a path there, or answers
 * such a call. Returns whether it did. One notice stands for each run of such lines.
 */
export function omitLine(line: Line, leaveOut: (folder: string) => boolean): boolean {
  const { cwd, message } = line.record;
  if (asText(cwd)) line.update({ away: leaveOut(asText(cwd)) || undefined });
  const blocks = blocksOf(asObject(message).content);
  const calls = blocks.filter(({ type }) => type === 'tool_use');
  const omitted =
    line.state.away ||
    calls.flatMap(foldersOf).some((folder) => leaveOut(folder)) ||
    blocks.some((block) => line.state.omittedCalls?.includes(digest(asText(block.tool_use_id))));
  if (!omitted) {
    line.update({ omitting: undefined });
    return false;
  }
  for (const { id } of calls) line.update({ omittedCalls: appended(line.state.omittedCalls, digest(asText(id))) });
  if (!line.state.omitting) line.notice('excluded');
  line.update({ omitting: true, ...(line.state.away && { queue: undefined, held: undefined, command: undefined }) });
  return true;
}
