export type StoreFault = 'corrupt' | 'newer' | 'foreign' | 'unwritable' | 'busy' | 'no-sqlite';

/** The store cannot be used. The message names the file and the remedy. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
  readonly fault = 'run';
  readonly kind: StoreFault;

  constructor(kind: StoreFault, path: string, detail = '') {
    const messages: Record<StoreFault, string> = {
      corrupt: `The store ${path} is corrupt and was left untouched: restore it from a backup, or move it aside to start afresh.`,
      newer: `The store ${path} was written by a newer Touchstone (${detail}) and was left untouched: upgrade Touchstone.`,
      foreign: `${path} is another program's database and was left untouched: set TOUCHSTONE_HOME to another folder.`,
      unwritable: `The store ${path} cannot be written (${detail}): check the folder's permissions and the free disk space.`,
      busy: `The store ${path} is locked by another process: let that finish, or end it, and try again.`,
      'no-sqlite': `The store ${path} cannot be opened, since SQLite was not built for Node ${process.versions.node}: install Touchstone afresh with this Node, and let its install scripts run (npm 12 needs --allow-scripts=better-sqlite3).`,
    };
    super(messages[kind]);
    this.kind = kind;
  }
}

/** Explains a failure of SQLite or the file system. Any other error is returned as it is. */
export function explainStoreError(error: unknown, path: string): unknown {
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  if (code === 'ERR_DLOPEN_FAILED' || String(error).includes('Could not locate the bindings file')) {
    return new StoreError('no-sqlite', path);
  }
  if (/^SQLITE_(?:CORRUPT|NOTADB)/.test(code)) return new StoreError('corrupt', path);
  if (code === 'SQLITE_ERROR' && String(error).includes('no such table')) return new StoreError('corrupt', path);
  if (/^SQLITE_(?:BUSY|LOCKED|PROTOCOL)/.test(code)) return new StoreError('busy', path);
  if (
    /^(?:SQLITE_(?:READONLY|FULL|IOERR|CANTOPEN|PERM)|E(?:ACCES|PERM|ROFS|NOSPC|NOTDIR|ISDIR|EXIST|NOENT|DQUOT)$)/.test(
      code,
    )
  ) {
    return new StoreError('unwritable', path, code);
  }
  return error;
}

/** An id that was given names nothing in the store, or several things. */
export class UnknownIdError extends Error {
  override readonly name = 'UnknownIdError';
  readonly fault = 'input';
}
