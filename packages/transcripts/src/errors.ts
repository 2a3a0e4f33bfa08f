/** A log, or a folder of logs, that is missing or cannot be read. */
export class LogPathError extends Error {
  override readonly name = 'LogPathError';
  readonly fault = 'input';
}

/** Turns a file system error into one that names the path and the remedy. */
export function pathError(path: string, cause: unknown): LogPathError {
  const code = (cause as NodeJS.ErrnoException).code;
  const message = isMissing(cause)
    ? `There is no file or folder at ${path}; check the path, or give none to use the agent's own log folder.`
    : `Cannot read ${path} (${code}); check that it is a log or a folder of logs that you have permission to read.`;
  return new LogPathError(message, { cause });
}

/** Whether a file system error says that nothing is at the path. */
export function isMissing(error: unknown): boolean {
  const code = (error as NodeJS.ErrnoException).code;
  return code === 'ENOENT' || code === 'ENOTDIR';
}
