import { AsyncLocalStorage } from 'node:async_hooks';
import { homedir } from 'node:os';

/** Environment variables, as in `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** What code would otherwise take from its process. Whatever is left out is the process's own. */
export interface Surroundings {
  readonly env?: Environment;
  /** The folder that relative paths start from. */
  readonly cwd?: string;
  /** Milliseconds since 1970. */
  readonly now?: () => number;
}

const current = new AsyncLocalStorage<Surroundings>();

/**
 * Runs work, and all that it starts, in other surroundings. Packages ask the functions below and never the process,
 * which a test checks, so no call can reach the wrong home folder for want of an argument.
 */
export function withSurroundings<Result>({ env, cwd, now }: Surroundings, work: () => Result): Result {
  // Tracking slows every promise on Node 20, so it begins only when something differs.
  if (!env && !cwd && !now) return work();
  const outer = current.getStore();
  return current.run({ env: env ?? outer?.env, cwd: cwd ?? outer?.cwd, now: now ?? outer?.now }, work);
}

/** Makes a function keep the present surroundings, wherever it is later called from. */
export function keepSurroundings<Args extends unknown[], Result>(
  work: (...args: Args) => Result,
): (...args: Args) => Result {
  const kept = current.getStore() ?? {};
  return (...args) => withSurroundings(kept, () => work(...args));
}

export const environment = (): Environment => current.getStore()?.env ?? process.env;

export const workingFolder = (): string => current.getStore()?.cwd ?? process.cwd();

/** Whether relative paths mean to Node what they mean to the user. */
export const isInOwnFolder = (): boolean => workingFolder() === process.cwd();

/** The time that records, budgets and reports go by. Locks and timeouts keep to the machine's own clock. */
export const now = (): number => (current.getStore()?.now ?? Date.now)();

export function homeFolder(env: Environment = environment()): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}
