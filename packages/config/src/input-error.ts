/** A file, variable or flag cannot be used. The message names it and the remedy, and never holds a value. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly fault = 'input';
}
