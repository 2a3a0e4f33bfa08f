import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { type Environment, homeFolder, orUndefined } from '@touchstone/host';
import { ModelError } from '../model-error.js';

const pending = new Set<() => void>();

function runPending(): void {
  for (const action of [...pending].reverse()) action();
}

/**
 * Runs `action` if the process exits before the returned function is called, newest first. All share one listener,
 * since Node warns at the eleventh.
 */
export function onExit(action: () => void): () => void {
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
