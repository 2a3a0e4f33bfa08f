/** A recording is stale, or the model that is being recorded has failed. */
export class DemoError extends Error {
  override readonly name = 'DemoError';
  readonly fault = 'run';
}
