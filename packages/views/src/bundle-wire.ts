/** The parts of the eval and judge views that only the bundle itself can give. See `wire.ts` for the routes. */

/** A piece of the scorecard, in the very words and figures of `scorecard.md`. */
export type ScorecardBlock =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'list'; readonly items: readonly string[] }
  | {
      readonly kind: 'table';
      readonly heading?: string;
      readonly header: readonly string[];
      readonly rows: readonly (readonly string[])[];
      /** Which columns hold figures. */
      readonly figures: 'second' | 'after-first';
    };

export interface ScorecardSection {
  /** `overall`, `notes`, `dimensions`, `means`, `differences`, `performance` or `rationales`. */
  readonly id: string;
  readonly heading: string;
  readonly blocks: readonly ScorecardBlock[];
}

export interface ScorecardDocument {
  readonly title: string;
  /** The pack, date, host and judge, as labels and values. */
  readonly facts: readonly (readonly [string, string])[];
  readonly sections: readonly ScorecardSection[];
}

export interface BundleFacts {
  /** Set where the events cannot tell: nothing has begun, or the models are being checked. */
  readonly state?: 'waiting' | 'preflight';
  readonly reason?: string;
  readonly last_reply_ts?: number;
  /** The commands that would finish the bundle, in order. */
  readonly next: readonly string[];
  /** In the judge view, once there is one. */
  readonly scorecard: ScorecardDocument | null;
}

/** What one model said to a prompt, and what the judge made of it. */
export interface AnswerSide {
  /** The parameter of `answer` that opens this one. */
  readonly id: string;
  readonly model: string;
  readonly variant: string;
  readonly repeat: number;
  /** Null while there is none, and where only an event file is followed. */
  readonly answer: {
    readonly text: string;
    /** The model's own reasoning, which a bundle keeps only beside an empty answer. */
    readonly thinking: string;
    readonly ok: boolean;
    readonly error: string;
    readonly content_empty: boolean;
    readonly cut_off: string;
    readonly e2e_s: number | null;
    readonly completion_tokens: number;
    /** Redaction has put a mask in the text. */
    readonly masked: boolean;
  } | null;
  readonly verdict: {
    readonly score: number;
    readonly red_flag: boolean;
    readonly unscored: boolean;
    readonly rationale: string;
  } | null;
}

export interface AnswerDetail extends AnswerSide {
  readonly title: string;
  /** Null without the pack. */
  readonly prompt: {
    readonly text: string;
    readonly system: string;
    readonly tests: string;
    readonly green_flags: readonly string[];
    readonly red_flags: readonly string[];
    readonly safety_critical: boolean;
  } | null;
  /** The same prompt and repeat under every other model and variant. */
  readonly others: readonly AnswerSide[];
  /** Why a part is missing. */
  readonly notice: string | null;
}
