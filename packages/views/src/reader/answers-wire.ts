export interface AnswerRate {
  readonly value: number | null;
  /** The 95% interval. */
  readonly interval: readonly [number, number] | null;
  readonly of: number;
}

/** A question that `ask` has put to sessions. */
export interface QuestionRow {
  /** A hash of its words. */
  readonly id: string;
  readonly question: string;
  readonly yes: number;
  readonly no: number;
  readonly unclear: number;
  /** The sessions that were not read to their end, and are in no figure. */
  readonly unanswered: number;
  readonly rate: AnswerRate;
  readonly rateWithUnclear: AnswerRate;
  readonly answeredAt: string | null;
  readonly models: readonly string[];
}

export interface AnswerRow {
  readonly session: string;
  readonly answer: 'yes' | 'no' | 'unclear';
  readonly doubt?: 'unproven' | 'omitted';
  readonly reasoning: string;
  /** Each quote, with the key of its event. */
  readonly evidence: readonly { readonly text: string; readonly speaker: string; readonly key: string }[];
  readonly project: string;
  readonly agent: string;
  readonly at: string;
}

/** Every question, and one page of the answers to the one that is open. */
export interface AnswersPage {
  /** The latest first. */
  readonly questions: readonly QuestionRow[];
  /** The id of the one that was asked for, or else of the latest. Null if there is no such question. */
  readonly open: string | null;
  readonly matched: number;
  readonly answers: readonly AnswerRow[];
}
