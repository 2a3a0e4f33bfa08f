import { type ChildProcess, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { type Environment, expandHome, homeFolder, orUndefined } from '@touchstone/host';
import { type BackendSettings, timeoutMsOf } from '../config/judge-config.js';
import { aborted, isModelError, ModelError, timedOut } from '../model-error.js';
import { readLimited } from '../reply/reply-text.js';

const pending = new Set<() => void>();

function runPending(): void {
  for (const action of [...pending].reverse()) action();
}

/**
 * Runs `action` if the process exits before the returned function is called, newest first. All share one listener,
 * since Node warns at the eleventh.
 */
function onExit(action: () => void): () => void {
  if (pending.size === 0) process.on('exit', runPending);
  pending.add(action);
  return () => {
    pending.delete(action);
    if (pending.size === 0) process.off('exit', runPending);
  };
}

/** Discovery skips sessions that ran in a folder with this prefix. */
const PREFIX = 'touchstone-judge-';

/** Runs `use` in a fresh private folder, which is then removed. */
export async function inScratchFolder<T>(env: Environment, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeFolder(env);
  // Windows holds a folder while a dying child is in it. It holds no packet, so a paid reply matters more.
  const remove = (): void => orUndefined(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  const forget = onExit(remove);
  try {
    return await use(folder);
  } finally {
    forget();
    remove();
  }
}

/** `claude` tells the model its working directory, so a temporary folder that names the user is passed over. */
function makeFolder(env: Environment): string {
  const names = [env.USER, env.LOGNAME, env.USERNAME, basename(homeFolder(env))];
  const namesUser = (path: string): boolean =>
    /[/\\](?:home|users)[/\\]/i.test(path) ||
    names.some((name) => name && path.toLowerCase().includes(name.toLowerCase()));
  const shared =
    process.platform === 'win32'
      ? [join(env.SystemRoot ?? 'C:\\Windows', 'Temp'), env.ProgramData ?? 'C:\\ProgramData']
      : ['/tmp', '/var/tmp'];
  for (const parent of [env.TMPDIR || tmpdir(), ...shared]) {
    try {
      const real = realpathSync(parent);
      if (shared.includes(parent) || !namesUser(real)) return mkdtempSync(join(real, PREFIX));
    } catch {
      // It is missing or cannot be written, so the next is tried.
    }
  }
  throw new ModelError(
    'setup',
    'No temporary folder could be made for claude; set TMPDIR to a writable one without your user name.',
  );
}

export interface Invocation {
  readonly args: readonly string[];
  readonly env: Environment;
  readonly cwd: string;
  readonly input?: string;
  readonly signal?: AbortSignal;
}

export interface Finished {
  /** Null if a signal ended it. */
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export const CLAUDE_TIMEOUT_S = 600;

/** Runs `claude` to its end. On a timeout, an abort or too much output, it is killed with all that it started. */
export async function runClaude(
  settings: BackendSettings,
  { args, env, cwd, input, signal }: Invocation,
): Promise<Finished> {
  const { default: spawn } = await import('cross-spawn');
  if (signal?.aborted) throw aborted();
  const path = expandHome(settings.config.claude_path ?? 'claude', settings.env);
  const timeoutMs = timeoutMsOf(settings.config, CLAUDE_TIMEOUT_S);
  let child: ChildProcess;
  try {
    const command = /[/\\]/.test(path) ? resolve(path) : path;
    child = spawn(command, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
  } catch (error) {
    throw startError(error, settings);
  }

  const stop = new AbortController();
  const onAbort = (): void => stop.abort(aborted());
  const timer = setTimeout(() => stop.abort(timedOut('claude', timeoutMs)), timeoutMs);
  const kill = (): void => killTree(child);
  signal?.addEventListener('abort', onAbort);
  const forget = onExit(kill);
  // What it leaves running would hold the pipes open.
  child.once('exit', kill);
  // A child that exits without reading its input says why in its output.
  child.stdin?.on('error', () => {}).end(input);
  try {
    const [[exitCode], stdout, stderr] = await Promise.all([
      once(child, 'close', { signal: stop.signal }),
      readLimited(child.stdout as Readable),
      readLimited(child.stderr as Readable),
    ]);
    return { exitCode, stdout, stderr };
  } catch (error) {
    kill();
    for (const stream of child.stdio) stream?.destroy();
    if (stop.signal.aborted) throw stop.signal.reason;
    throw isModelError(error) ? error : startError(error, settings);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', onAbort);
    forget();
  }
}

function killTree({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  // The whole group may have gone already.
  if (process.platform !== 'win32') orUndefined(() => process.kill(-pid, 'SIGKILL'));
  else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
}

function startError(error: unknown, { config }: BackendSettings): ModelError {
  const { code } = error as NodeJS.ErrnoException;
  const message =
    config.claude_path === undefined && code === 'ENOENT'
      ? 'The claude command was not found; install Claude Code, set claude_path, or choose another backend with --judge-config.'
      : `The program ${config.claude_path ?? 'claude'} could not be started (${code}); check claude_path.`;
  return new ModelError('setup', message);
}
