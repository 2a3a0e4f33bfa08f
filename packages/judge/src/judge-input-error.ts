/** The judge was given something that it cannot work with. The message says what to change. */
export class JudgeInputError extends Error {
  override readonly name = 'JudgeInputError';
  readonly fault = 'input';
}
