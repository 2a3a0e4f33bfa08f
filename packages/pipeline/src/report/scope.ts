/** What a report is about. Times are milliseconds since 1970, and infinite where the period is open. */
export interface Scope {
  /** Absent for all projects. */
  readonly projectIds?: readonly string[];
  readonly from: number;
  readonly before: number;
}

export const inProjects = ({ projectIds }: Scope, id: string): boolean => projectIds?.includes(id) ?? true;

/** Whether a stretch of time touches the period. One with no date belongs only to a period with no bounds. */
export function inPeriod({ from, before }: Scope, start: number, end = start): boolean {
  if (Number.isNaN(start)) return !Number.isFinite(from) && !Number.isFinite(before);
  return start < before && Math.max(start, end || start) >= from;
}
