/** A bundle cannot be written, or another run holds it. */
export class BundleError extends Error {
  override readonly name = 'BundleError';
  readonly fault = 'run';
}

/** Runs a write, and turns a failure of the file system into a message with a remedy. */
export function writing<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new BundleError(
      `${path} cannot be written (${code}); check its permissions and the free space, then run again.`,
    );
  }
}
