declare const redacted: unique symbol;

/** Text that has been through a redactor. Only this package can make one. */
export type Redacted = string & { readonly [redacted]: true };

/** How many masks were made, by kind. */
export type MaskCounts = Record<string, number>;

export interface RedactorOptions {
  /** More things to mask. `name` is the kind that is counted and shown in the marker. */
  readonly patterns?: readonly { readonly name: string; readonly regex: string }[];
  /** Regular expressions. A value that one of them matches in full is left alone. */
  readonly exceptions?: readonly string[];
  /** More account names of the user's, for folder names that are otherwise ambiguous. This account's is always known. */
  readonly userNames?: readonly string[];
}

/** One part of a message. A frame is the program's own markup; any other piece is content. */
export interface Piece {
  readonly text: string;
  readonly frame?: boolean;
}

export interface Assembly {
  /** The pieces joined. It passes the send check. */
  readonly text: Redacted;
  /** What became of each piece, in order. Joined, they equal `text`. */
  readonly pieces: readonly string[];
}

export interface Cut {
  readonly head: Redacted;
  readonly tail: Redacted;
  /** Characters left out between head and tail. At 0 the head is the whole text and the tail is empty. */
  readonly omitted: number;
}

export interface Redactor {
  /**
   * Masks secrets and personal data, adding to `tally`. Idempotent, and the result is well-formed Unicode.
   * `userNames` are more account names, known from where the text came from.
   */
  redact(text: string, tally?: MaskCounts, userNames?: readonly string[]): Redacted;
  /** The send check, `redact(text) === text`. Throws a `SendCheckError` that names the rule and not the text. */
  check(text: string): Redacted;
  /** Keeps at most `head` and `tail` characters. No cut splits a marker or a surrogate pair, and both ends pass the check. */
  cut(text: Redacted, keep: { readonly head: number; readonly tail: number }): Cut;
  /**
   * Takes about `length` characters from `start`, for reading a long text in parts. `end` is where the next part
   * starts: it is always past `start`, and never inside a marker or a surrogate pair. The part passes the check.
   */
  part(text: Redacted, start: number, length: number): { readonly text: Redacted; readonly end: number };
  /** Joins pieces and masks whatever forms a secret only when joined. Frames are never changed. */
  assemble(pieces: readonly Piece[], tally?: MaskCounts): Assembly;
}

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
