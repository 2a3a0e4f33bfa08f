import { realpath } from 'node:fs/promises';
import { isAbsolute, posix, relative, resolve, win32 } from 'node:path';
import { isInside, realOrGiven } from '@touchstone/host';
import { type Redacted, type Redactor, userNamesIn } from '@touchstone/redact';
import { sourceOf } from '../agents/sources.js';
import { placeOf } from '../discovery/discover-logs.js';
import type { InstructionEvent } from '../events.js';
import { ancestorsOf, checkoutOf } from '../projects/repository.js';
import { digest } from '../records/event-keys.js';
import { type MachineOptions, machineOf } from '../source.js';
import type { LogInfo } from '../types.js';
import { PastFiles } from './past-files.js';

const WINDOWS_PATH = /^(?:[a-z]:|\\\\)/i;

export interface InstructionOptions extends MachineOptions {
  readonly redactor: Redactor;
  /** For a log whose working directory is not on this machine: the folder of a clone that stands in for it. */
  readonly standIn?: string;
}

/** The outermost folder of a project on this machine: its checkout, or else all short of the home folder. */
function topOf(cwd: string, home: string): string | undefined {
  const folders = ancestorsOf(cwd).filter((folder) => !isInside(folder, home));
  return folders.find((folder) => folder === checkoutOf(cwd)) ?? folders.at(-1);
}

/**
 * The instruction files of a session as they stood when it began. Empty when the log records them itself. A log from
 * outside the agent's own folder may be anyone's, so it gets the project's shared files and none of this account's.
 */
export async function loadInstructions(info: LogInfo, options: InstructionOptions): Promise<InstructionEvent[]> {
  const time = Date.parse(info.startedAt ?? '');
  const written = info.cwd;
  const source = sourceOf(info.agent);
  if (!source.startupInstructions || info.subagent || !written || Number.isNaN(time)) return [];
  const machine = machineOf(options);
  const [logPath, here, ...logFolders] = await Promise.all(
    [placeOf(info.path).file, written, ...source.folders(machine)].map((path) => realpath(path).catch(() => undefined)),
  );
  if (!logPath) return [];
  const own = logFolders.some((folder) => folder && isInside(folder, logPath));
  const onDisk = isAbsolute(written) ? here : undefined;
  const standIn = options.standIn && !(own && onDisk) ? realOrGiven(resolve(options.standIn)) : undefined;
  const cwd = standIn ?? onDisk;
  if (!cwd) return [];
  const personal = own && !standIn;
  const within = standIn ? checkoutOf(standIn) : topOf(cwd, realOrGiven(machine.home));
  if (!personal && !within) return [];

  const past = new PastFiles(time, personal ? {} : { within, onlyCommitted: Boolean(standIn) });
  const files = await source.startupInstructions({ logPath, cwd, past, own: personal }, machine);
  const redact = (text: string): Redacted => options.redactor.redact(text, undefined, userNamesIn(written));
  return files.map((file) => {
    // Named as the session knew it.
    const path = standIn
      ? (WINDOWS_PATH.test(written) ? win32 : posix).join(written, relative(cwd, file.path))
      : file.path;
    return {
      kind: 'instruction',
      key: digest('disk', path, file.text),
      origin: 'disk',
      path: redact(path),
      text: redact(file.text),
    };
  });
}
