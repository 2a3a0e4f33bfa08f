import { environment } from './surroundings.js';

/** A file, variable or flag cannot be used. The message names it and the remedy, and never holds a value. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly fault = 'input';
}

/** A pass was asked for something that it cannot do. The message says what to change. */
export class PassInputError extends Error {
  override readonly name = 'PassInputError';
  readonly fault = 'input';
}

/** What the engine says of text that is too long or too deeply nested for it. */
const ENGINE_LIMIT = /^(?:Invalid string length|Cannot create a string longer|Maximum call stack size)/;

/** Whether an error is a bug in Touchstone. Every failure that is foreseen says whose fault it is, or is the system's. */
export function isOwnFault(error: unknown): boolean {
  if (!(error instanceof Error)) return true;
  // A reader that expects a failure of the file system wraps whatever it catches.
  if ('fault' in error) return error.name === 'LogPathError' && error.cause !== undefined && isOwnFault(error.cause);
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  return !syscall && !/^E[A-Z]+$/.test(code) && !ENGINE_LIMIT.test(error.message);
}

/** Says that a bug is Touchstone's own, and what to do. */
export function describeOwnFault(error: unknown, redactor: { redact(text: string): string }): string {
  const bug = error instanceof Error && 'fault' in error ? error.cause : error;
  const stack = environment().TOUCHSTONE_DEBUG && bug instanceof Error ? bug.stack : undefined;
  const what =
    'This is a fault in Touchstone, not in your logs or settings. Upgrade Touchstone, and if it happens again, report it with what TOUCHSTONE_DEBUG=1 shows.';
  return redactor.redact(`Unexpected failure (${String(bug)}). ${what}${stack ? `\n${stack}` : ''}`);
}

/** What `act` gives, or undefined if it throws: for a look at something that may be absent, damaged or forbidden. */
export function orUndefined<Value>(act: () => Value): Value | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}
