/** A pass was asked for something that it cannot do. The message says what to change. */
export class PassInputError extends Error {
  override readonly name = 'PassInputError';
  readonly fault = 'input';
}
