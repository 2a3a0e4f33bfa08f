import { realpath } from 'node:fs/promises';
import { isAbsolute, join, sep } from 'node:path';
import type { Redactor } from '@touchstone/redact';
import { digest } from './digest.js';
import type { InstructionEvent } from './events.js';
import { LOG_FOLDERS } from './log-folders.js';
import { type MachineOptions, machineOf } from './machine.js';
import { READERS } from './readers.js';
import type { LogInfo } from './types.js';

export interface InstructionOptions extends MachineOptions {
  readonly redactor: Redactor;
  /** For a log whose working directory is not on this machine: the folder of a clone that stands in for it. */
  readonly standIn?: string;
}

/**
 * The instruction files of a session as they stood when it began. Empty when the log records them itself,
 * or comes from another machine, whose files this one's would not be.
 */
export async function loadInstructions(info: LogInfo, options: InstructionOptions): Promise<InstructionEvent[]> {
  const time = Date.parse(info.startedAt ?? '');
  if (info.subagent || !info.cwd || !isAbsolute(info.cwd) || Number.isNaN(time)) return [];
  const reader = READERS[info.agent];
  const machine = machineOf(options);
  const [logPath, cwd, ...logFolders] = await Promise.all(
    [info.path, info.cwd, ...LOG_FOLDERS[info.agent](machine)].map((path) => realpath(path).catch(() => undefined)),
  );
  if (!cwd || !logPath || !logFolders.some((folder) => folder && logPath.startsWith(join(folder, sep)))) return [];
  const files = await reader.startupInstructions({ logPath, cwd, time }, machine);
  return files.map(({ path, text }) => ({
    kind: 'instruction',
    key: digest('disk', path, text),
    origin: 'disk',
    path: options.redactor.redact(path),
    text: options.redactor.redact(text),
  }));
}
