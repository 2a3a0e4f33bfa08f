const PREFIX = 'touchstone-judge-';

/** Whether a working directory is one in which the judge runs its own `claude` child. */
export function isOwnCall(cwd: string | undefined): boolean {
  return cwd?.split(/[\\/]/).findLast(Boolean)?.startsWith(PREFIX) ?? false;
}

/** The same for a project folder, whose name is the working directory with its separators turned into dashes. */
export function isOwnCallFolder(name: string): boolean {
  return `-${name}`.includes(`-${PREFIX}`);
}
