/** The judge's settings cannot be used as they are. */
export class ModelConfigError extends Error {
  override readonly name = 'ModelConfigError';
  readonly fault = 'input';
}
