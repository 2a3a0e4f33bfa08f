/** One rule of an instruction file, as `touchstone rules` counts it. */
export interface RuleRow {
  readonly file: string;
  readonly line: number;
  readonly quote: string;
  /** Null where no check can tell. */
  readonly applied: number | null;
  readonly broken: number | null;
  /** Its checks see only the breaches, so `applied` gives no rate. */
  readonly onlyForbids: boolean;
  readonly sessions: Readonly<Record<'counted' | 'unknown' | 'without', number>> & { readonly broken: number | null };
  readonly without: Readonly<Record<'applied' | 'broken', number>> | null;
  /** The ids of the findings that cite it. */
  readonly findings: readonly string[];
  readonly tokens: number;
  /** Each of its checks, in a sentence. */
  readonly checks: readonly string[];
  readonly faults: readonly string[];
  /** Its latest breaches. */
  readonly examples: readonly {
    readonly session: string;
    readonly at?: string;
    readonly key?: string;
    readonly text: string;
  }[];
}

export interface RulesAudit {
  readonly sessions: number;
  readonly logsGone: number;
  /** One that no model has read as it stands has no `model`. */
  readonly files: readonly {
    readonly path: string;
    readonly tokens: number;
    readonly model?: string;
    readonly readAt?: string;
  }[];
  /** The most broken first. */
  readonly rules: readonly RuleRow[];
}

export interface RulesPage {
  /** Those whose rules a model has read. */
  readonly projects: readonly { readonly id: string; readonly name: string }[];
  /** The one that was asked for, or else the first. Null if it is not among them. */
  readonly project: { readonly id: string; readonly name: string } | null;
  /** Null while its logs are still being replayed, and where there is a `notice`. */
  readonly audit: RulesAudit | null;
  /** Why it cannot be counted. */
  readonly notice: string | null;
}
