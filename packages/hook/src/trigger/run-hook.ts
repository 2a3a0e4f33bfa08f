import { existsSync, fstatSync, readSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findPlaces } from '@touchstone/config/places';
import { environment, expandHome, orUndefined } from '@touchstone/host';
import { HookFolder, isOutdated, type Schedule } from './hook-folder.js';
import { WorkerLock } from './worker-lock.js';

/** The fields that matter of the JSON which an agent gives a hook. */
export interface HookInput {
  readonly transcript_path?: unknown;
  /** Copilot CLI gives only this at a session's end. */
  readonly session_id?: unknown;
  readonly opencode_session?: unknown;
  readonly hook_event_name?: unknown;
  readonly cwd?: unknown;
}

const MAX_BYTES = 64 * 1024 * 1024;
const PATIENCE_MS = 1000;

/** Synchronous, since `process.stdin` loads Node's network stack. Returns 0 at the end. */
function readSome(buffer: Buffer): number {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    try {
      return readSync(0, buffer);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
  return 0;
}

/** Reads one JSON object from standard input, without waiting for the writer to close it. */
function readHookInput(): HookInput | undefined {
  if (fstatSync(0).isCharacterDevice()) return undefined;
  const chunks: Buffer[] = [];
  for (let total = 0; total < MAX_BYTES; ) {
    const buffer = Buffer.allocUnsafe(65_536);
    const chunk = buffer.subarray(0, readSome(buffer));
    if (chunk.length === 0) break;
    chunks.push(chunk);
    total += chunk.length;
    if (!chunk.toString('latin1').trimEnd().endsWith('}')) continue;
    try {
      return JSON.parse(Buffer.concat(chunks).toString().trim());
    } catch {
      // The brace was not the last one.
    }
  }
  return undefined;
}

export interface RunHookOptions {
  /** The script that answers `hook work`. */
  readonly program: string;
  /** The default is where `findPlaces` says. */
  readonly dataFolder?: string;
}

/** What `isOwnCall` in `@touchstone/transcripts` recognises. That package is too heavy to load here. */
const OWN_CALL = /(?:^|[\\/])touchstone-judge-[^\\/]*[\\/]*$/;

/** A sweep is never planned further ahead, except under a clock that has since been put back. */
const LONGEST_WAIT_MS = 11 * 60_000;

function logOf({ transcript_path: named, session_id: id }: HookInput): { path: string; size: number } | undefined {
  const given = named ?? join(environment().COPILOT_HOME || '~/.copilot', 'session-state', String(id), 'events.jsonl');
  if (typeof given !== 'string') return undefined;
  const path = orUndefined(() => realpathSync.native(expandHome(given)));
  const stats = path ? orUndefined(() => statSync(path)) : undefined;
  return path && stats?.isFile() ? { path, size: stats.size } : undefined;
}

function isDue(schedule: Schedule, log: ReturnType<typeof logOf>, session?: string): boolean {
  // Its size is in a database that is too slow to open here, so once it is known it waits for a sweep.
  if (session && !Object.keys(schedule.sessions).some((path) => path.endsWith(`#${session}`))) return true;
  if (log && log.size >= (schedule.sessions[log.path]?.wakeAtBytes ?? 0)) return true;
  const wait = schedule.sweepAt - Date.now();
  return wait <= 0 || wait > LONGEST_WAIT_MS || isOutdated(schedule);
}

function startWorker(lock: WorkerLock, program: string, dataFolder: string): void {
  // Most turns start nothing, and should not pay for loading this module.
  const { spawn } = process.getBuiltinModule('node:child_process');
  const args = [program, 'hook', 'work', '--data-folder', dataFolder, '--ticket', String(lock.ticket)];
  const child = spawn(process.execPath, args, { cwd: dataFolder, detached: true, stdio: 'ignore', windowsHide: true });
  child.on('error', () => {}).unref();
  if (child.pid === undefined) lock.release();
  else lock.handTo(child.pid);
}

/** Takes a hook's JSON from standard input and starts the worker if it has work. It never throws or prints. */
export function runHook({ program, dataFolder }: RunHookOptions): void {
  try {
    // Read even when there is nothing to do, so that the writer does not meet a closed pipe.
    const input = readHookInput();
    if (!input || /^(?:1|true|yes|on)$/i.test(environment().TOUCHSTONE_DISABLE?.trim() ?? '')) return;
    if (typeof input.cwd === 'string' && OWN_CALL.test(input.cwd)) return;
    const data = resolve(dataFolder ?? findPlaces().dataFolder);
    const folder = new HookFolder(data);
    if (!existsSync(folder.consentFile)) return;

    const log = logOf(input);
    const session = typeof input.opencode_session === 'string' ? input.opencode_session : undefined;
    const ended = input.hook_event_name === 'SessionEnd';
    if (!ended && !isDue(folder.readSchedule(), log, session)) return;
    // The trigger goes first: a worker that is leaving lets go of the lock and then looks at the queue once more.
    folder.enqueue({ path: log?.path, session, ended, at: Date.now() });
    const lock = WorkerLock.take(folder.lockFolder);
    if (lock) startWorker(lock, program, data);
  } catch {
    // A hook that fails disturbs the session. The logs stay unread, which `status` shows.
  }
}
