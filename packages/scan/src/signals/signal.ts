/** The kinds of friction that show in a log without a model. */
export const SIGNAL_KINDS = ['interruptions', 'rejections', 'editRetries', 'repeatedCalls'] as const;

export type SignalKind = (typeof SIGNAL_KINDS)[number];
export type SignalCounts = Record<SignalKind, number>;

/** One moment of friction. It need not be a mistake. */
export interface Signal {
  readonly kind: SignalKind;
  readonly at?: string;
  /** One short, redacted line on what happened. */
  readonly text: string;
}

export interface SignalExample extends Signal {
  readonly project: string;
  readonly session: string;
}

export interface WeekSignals extends SignalCounts {
  /** An ISO week in UTC, such as `2026-W45`; null for events without a time. */
  readonly week: string | null;
}

export interface ProjectSignals extends SignalCounts {
  readonly project: string;
  readonly weeks: readonly WeekSignals[];
  /** The latest few of each kind, newest first. */
  readonly examples: readonly SignalExample[];
}

/** Projects come with the most friction first, and weeks oldest first. Those with none are left out. */
export interface Signals {
  readonly totals: SignalCounts;
  readonly projects: readonly ProjectSignals[];
  readonly weeks: readonly WeekSignals[];
}

const DAY_MS = 86_400_000;

/** The ISO week of a time, in UTC, such as `2026-W45`. Null if it is no time. */
export function isoWeek(at: string | undefined): string | null {
  const day = Math.floor(Date.parse(at ?? '') / DAY_MS);
  // A week belongs to the year of its Thursday, and day 0 was a Thursday.
  const thursday = new Date(Math.floor((day + 3) / 7) * 7 * DAY_MS);
  const year = thursday.getUTCFullYear();
  if (Number.isNaN(year)) return null;
  const week = Math.floor((thursday.getTime() - Date.UTC(year, 0, 1)) / (7 * DAY_MS)) + 1;
  return `${year}-W${String(week).padStart(2, '0')}`;
}

const EXAMPLES_PER_KIND = 3;

type Weeks = Map<string | null, SignalCounts>;

const none = (): SignalCounts => ({ interruptions: 0, rejections: 0, editRetries: 0, repeatedCalls: 0 });
const sum = (counts: SignalCounts): number => SIGNAL_KINDS.reduce((total, kind) => total + counts[kind], 0);
const newestFirst = (a: SignalExample, b: SignalExample): number =>
  (Date.parse(b.at ?? '') || 0) - (Date.parse(a.at ?? '') || 0);

function inOrder(weeks: Weeks): WeekSignals[] {
  return [...weeks]
    .map(([week, counts]) => ({ week, ...counts }))
    .sort((a, b) => ((a.week ?? '') < (b.week ?? '') ? -1 : 1));
}

/** Counts signals by project and by week. It keeps a few examples, and nothing else of any signal. */
export class SignalTally {
  readonly #totals = none();
  readonly #weeks: Weeks = new Map();
  readonly #projects = new Map<string, { counts: SignalCounts; weeks: Weeks; examples: SignalExample[] }>();

  add(signal: SignalExample): void {
    const { kind } = signal;
    const project = this.#projects.get(signal.project) ?? { counts: none(), weeks: new Map() as Weeks, examples: [] };
    this.#projects.set(signal.project, project);
    this.#totals[kind]++;
    project.counts[kind]++;
    const week = isoWeek(signal.at);
    for (const weeks of [this.#weeks, project.weeks]) {
      const counts = weeks.get(week) ?? none();
      weeks.set(week, counts);
      counts[kind]++;
    }
    const alike = [...project.examples.filter((other) => other.kind === kind), signal].sort(newestFirst);
    project.examples = [
      ...project.examples.filter((other) => other.kind !== kind),
      ...alike.slice(0, EXAMPLES_PER_KIND),
    ];
  }

  signals(): Signals {
    const projects = [...this.#projects].map(([project, { counts, weeks, examples }]) => ({
      project,
      ...counts,
      weeks: inOrder(weeks),
      examples: examples.toSorted(newestFirst),
    }));
    projects.sort((a, b) => sum(b) - sum(a) || (a.project < b.project ? -1 : 1));
    return { totals: { ...this.#totals }, projects, weeks: inOrder(this.#weeks) };
  }
}
