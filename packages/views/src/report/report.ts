import type { FollowUp, SessionRate } from '../follow-up.js';

/** All that a report shows. Its text is redacted but not escaped, and its days are `YYYY-MM-DD` in local time. */
export interface Report {
  /** Null for all projects. */
  readonly project: string | null;
  /** The first and last day that were asked for. */
  readonly since: string | null;
  readonly until: string | null;
  readonly madeOn: string;
  /** The models that judged. */
  readonly models: readonly string[];
  readonly coverage: ReportCoverage;
  /** Why the report may be incomplete, whatever its project and period. Commands are in backticks. */
  readonly warnings?: readonly string[];
  readonly totals: {
    readonly findings: number;
    readonly sessionsWithFindings: number;
    readonly problems: number;
    /** Problems that occurred in more than one session. */
    readonly recurring: number;
  };
  /** The highest ranked first. */
  readonly problems: readonly ReportProblem[];
  /** Findings that no model has grouped yet, and that are grouped by shared words. */
  readonly ungrouped?: number;
  /** Imported findings that no model has grouped with the rest. */
  readonly ungroupedImported?: number;
  /** By name. Absent unless something has been imported. */
  readonly team?: readonly ReportPerson[];
  /** The judged sessions of each agent and of each model, and those of them that have a finding. */
  readonly rates?: readonly { readonly by: 'agent' | 'model'; readonly name: string; readonly rate: SessionRate }[];
  /** Oldest first, with no gaps. */
  readonly weeks: readonly ReportWeek[];
  /** Judged sessions that are in none of `weeks`, being too old or undated. */
  readonly sessionsNotCharted: number;
  /** Largest first. */
  readonly dimensions: readonly { readonly dimension: string; readonly findings: number }[];
  readonly fixes: readonly ReportFix[];
  /** The calls that were made in the period, for any project, by model. */
  readonly spend: readonly ReportSpend[];
}

/** The sessions that were active in the period. */
export interface ReportCoverage {
  readonly judged: number;
  /** Those of the judged sessions that also have unread turns. */
  readonly partlyJudged: number;
  readonly unread: number;
  readonly unreadBytes: number;
  /** Logs and folders that could not be read, of any project or period. Their sessions are in no count of the unread. */
  readonly unreadable?: number;
  /** Those of the sessions that a program ran, and their findings. */
  readonly automated?: { readonly judged: number; readonly unread: number; readonly findings: number };
  /** Sessions that were judged without any instruction file. */
  readonly withoutInstructions?: number;
}

export interface ReportPerson {
  readonly name: string;
  /** The day of their latest export. Null for whoever made the report. */
  readonly exportedOn: string | null;
  /** Sessions that they had yet to judge. */
  readonly unread: number;
  /** Their judged sessions, and those of them that have a finding. */
  readonly rate: SessionRate;
  /** Their sessions with each of the most pressing recurring problems. */
  readonly problems: readonly { readonly id: string; readonly sessions: number }[];
}

export interface ReportQuote {
  readonly text: string;
  /** Who wrote it, and where. */
  readonly source: string;
}

export interface ReportProblem {
  readonly id: string;
  readonly title: string;
  readonly dimension: string;
  readonly severity?: string;
  /** Its sessions as a share of those judged. */
  readonly share?: number | null;
  readonly trend?: 'rising' | 'falling' | 'unclear';
  readonly incidents: number;
  readonly sessions: number;
  readonly projects: readonly string[];
  readonly firstDay: string;
  readonly lastDay: string;
  readonly recoveryTurns: number;
  /** What the agent had been told. */
  readonly expectation: ReportQuote | null;
  /** A few incidents, each from another session. */
  readonly examples: readonly {
    readonly finding: string;
    readonly day: string;
    /** The teammate whose export it came from. */
    readonly person?: string;
    readonly quotes: readonly ReportQuote[];
  }[];
  readonly fix: { readonly applied: boolean; readonly summary: string; readonly command?: string };
}

/** The judged sessions that began in a week, and their findings. */
export interface ReportWeek {
  readonly monday: string;
  readonly sessions: number;
  readonly findings: number;
  /** Findings per judged session, or null without one. */
  readonly rate: number | null;
}

export interface ReportFix {
  readonly problem: string;
  readonly title: string;
  readonly summary: string;
  readonly project: string;
  readonly appliedOn: string;
  readonly followUp: FollowUp;
  /** It has been taken out of the project by hand, so the follow-up says nothing of it. */
  readonly takenOut?: boolean;
}

export interface ReportSpend {
  readonly model: string;
  readonly calls: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly costUsd: number;
  readonly estimatedCalls: number;
  readonly unpricedCalls: number;
}
