/** Text that was about to be sent still holds something to mask. It names the rule and never the text. */
export class SendCheckError extends Error {
  override readonly name = 'SendCheckError';
  readonly fault = 'run';
  /** The kind of the first rule that matched. */
  readonly rule: string;

  constructor(rule: string) {
    super(`The text was not sent because it still matches the redaction rule "${rule}"; redact it before sending.`);
    this.rule = rule;
  }
}

/** A user's pattern or exception cannot be used. It is named by its place, since its source may spell out a secret. */
export class PatternError extends Error {
  override readonly name = 'PatternError';
  readonly fault = 'input';
}
